import { type RefObject, useLayoutEffect } from "react";
import { belongsElsewhere } from "@/components/ui/use-keys";

const DIRECTIONS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** The left and right arrows go from name to name, in the pane that has the focus or else in `region`, from `line`. */
export function useNameKeys(region: RefObject<HTMLElement | null>, line: number): void {
  useLayoutEffect(() => {
    function move(event: KeyboardEvent) {
      const direction = DIRECTIONS[event.key];
      const focused = event.target instanceof HTMLElement ? event.target : document.body;
      if (
        !direction ||
        event.shiftKey ||
        belongsElsewhere(event) ||
        focused.closest("[role=tablist], select")
      )
        return;
      const pane = focused.closest("[data-scrolls]") ?? region.current;
      const names = [...(pane?.querySelectorAll<HTMLElement>("[data-name]") ?? [])];
      const from =
        pane === region.current ? line : lineAround(pane?.querySelector("[data-line][aria-current]"));
      const next = names.includes(focused)
        ? names[names.indexOf(focused) + direction]
        : (names.find((name) => lineAround(name) >= from) ?? names.at(-1));
      if (!next) return;
      event.preventDefault();
      next.focus();
    }
    addEventListener("keydown", move);
    return () => removeEventListener("keydown", move);
  }, [region, line]);
}

const lineAround = (element: Element | null | undefined): number =>
  Number(element?.closest("[data-line]")?.getAttribute("data-line") ?? 0);
