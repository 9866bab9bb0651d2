import { type RefObject, useLayoutEffect } from "react";
import { belongsElsewhere } from "@/components/ui/use-keys";

const LINE = 40;

function distanceFor({ key, shiftKey }: KeyboardEvent, height: number): number | undefined {
  const page = Math.max(LINE, height - 2 * LINE);
  return { " ": shiftKey ? -page : page, PageDown: page, PageUp: -page, ArrowDown: LINE, ArrowUp: -LINE }[
    key
  ];
}

/** Another pane that has the focus scrolls itself, and Space presses a control that was reached with Tab. */
function hasOwnUse({ key, target }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  return (
    Boolean(target.closest("[data-scrolls], select")) ||
    (key === " " && target.matches("button, summary, input"))
  );
}

/** A clicked button would keep the focus, and the next Space or Enter would press it again. */
function releaseClicked({ detail, target }: MouseEvent): void {
  if (detail > 0 && target instanceof Element && !target.closest("dialog"))
    target.closest<HTMLElement>("button, [data-name]")?.blur();
}

/** Space, PageUp, PageDown and the arrows scroll `region`, and never repeat the last vote. */
export function useScrollKeys(region: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    // The button that led to this finding must not also decide it.
    if (document.activeElement instanceof HTMLButtonElement) region.current?.focus({ preventScroll: true });

    function scroll(event: KeyboardEvent) {
      const top = distanceFor(event, region.current?.clientHeight ?? 0);
      if (top === undefined || belongsElsewhere(event) || hasOwnUse(event)) return;
      event.preventDefault();
      region.current?.scrollBy({ top });
    }
    const listening = new AbortController();
    addEventListener("keydown", scroll, { signal: listening.signal });
    addEventListener("click", releaseClicked, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [region]);
}
