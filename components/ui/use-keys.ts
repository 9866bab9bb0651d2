import { useEffectEvent, useLayoutEffect } from "react";
import { savePreference } from "./preference";

const OFF_SETTING = "vetboard.keysOff";

/** Single-key shortcuts get in the way of speech input, so they can be turned off. */
export const areKeysOn = (): boolean => !document.cookie.includes(`${OFF_SETTING}=true`);
export const turnKeys = (isOn: boolean): void => savePreference(OFF_SETTING, String(!isOn));

const isInField = ({ target }: KeyboardEvent): boolean =>
  target instanceof Element && target.matches("input:not([type=checkbox]), textarea, form select");

/** The key is meant for the browser, a field or a dialog. */
export const belongsElsewhere = (event: KeyboardEvent): boolean =>
  event.ctrlKey ||
  event.metaKey ||
  event.altKey ||
  event.isComposing ||
  isInField(event) ||
  document.querySelector("dialog[open]") !== null;

/** A held key acts once, unless `repeats` is set. */
export function useKeys(
  actions: Record<string, (() => unknown) | undefined>,
  { repeats = false } = {},
): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key === "Escape" && !event.isComposing && isInField(event))
      (event.target as HTMLElement).blur();
    if (belongsElsewhere(event)) return;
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
