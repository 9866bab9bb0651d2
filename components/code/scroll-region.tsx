import type { ComponentProps } from "react";

export function ScrollRegion({ label, ...props }: { label: string } & ComponentProps<"section">) {
  return (
    <section
      aria-label={label}
      data-scrolls
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard can scroll only what it can focus
      tabIndex={0}
      className="relative flex min-h-0 flex-1 flex-col overflow-y-auto -outline-offset-2"
      {...props}
    />
  );
}

/** Enough to clear a bar that sticks to the top. */
const MARGIN = 60;

/** Scrolls only the region, and only if the line is not well in view. Of a line that wraps, its flagged part counts. */
export function scrollToLine(region: HTMLElement | null, line: number | null): void {
  const row = region?.querySelector<HTMLElement>(`[data-line="${line}"]`);
  if (!region || !row) return;
  const { offsetTop } = row.querySelector<HTMLElement>("[data-underlined]") ?? row;
  const top = offsetTop - region.scrollTop;
  if (top < MARGIN || top > region.clientHeight - MARGIN)
    region.scrollTop = offsetTop - region.clientHeight / 3;
}
