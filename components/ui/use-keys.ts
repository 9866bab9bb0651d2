import { useEffectEvent, useLayoutEffect } from "react";
import { savePreference } from "./preference";

const OFF_SETTING = "vetboard.keysOff";

/** Single-key shortcuts get in the way of speech input, so they can be turned off. */
export const areKeysOn = (): boolean => !document.cookie.includes(`${OFF_SETTING}=true`);
export const turnKeys = (isOn: boolean): void => savePreference(OFF_SETTING, String(!isOn));

/** A held key acts once, unless `repeats` is set. Keys do nothing in a text field or behind a dialog. */
export function useKeys(
  actions: Record<string, (() => unknown) | undefined>,
  { repeats = false } = {},
): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (document.querySelector("dialog[open]")) return;
    const target = event.target as HTMLElement;
    if (target.matches("input:not([type=checkbox]), textarea, select")) {
      if (event.key === "Escape") target.blur();
      return;
    }
    const action = actions[event.key.toLowerCase()];
    if (!action || !areKeysOn()) return;
    event.preventDefault();
    if (repeats || !event.repeat) action();
  });
  // As the key's button appears, and not a moment later, when a quick press would be lost.
  useLayoutEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
