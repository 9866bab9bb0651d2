// Which part of a drawing is in view.
import type { Area } from "./layout";

const MARGIN = 12;

export type Size = { width: number; height: number };

/**
 * The scale, and where in the view the drawing's origin goes. Each area holds the next, and the first is the whole
 * drawing. The largest that fits at the `smallest` scale is shown whole, with as much around it as there is room for.
 */
export function frame(areas: Area[], view: Size, smallest: number): [scale: number, x: number, y: number] {
  const fitting = ({ left, right, top, bottom }: Area) =>
    Math.min(1, (view.width - 2 * MARGIN) / (right - left), (view.height - 2 * MARGIN) / (bottom - top));
  const [whole] = areas;
  const wanted = areas.find((area) => fitting(area) >= smallest) ?? areas.at(-1);
  if (!whole || !wanted) return [1, view.width / 2, MARGIN];
  const scale = wanted === whole ? Math.max(smallest, fitting(whole)) : smallest;

  /** Centres the wanted part, but shows no blank space on one side while the drawing is cut off on the other. */
  const offset = (room: number, [start, end]: [number, number], middle: number, ifRoomy: number) =>
    (end - start) * scale <= room - 2 * MARGIN + 1
      ? ifRoomy
      : Math.min(MARGIN - start * scale, Math.max(room - MARGIN - end * scale, room / 2 - middle * scale));
  return [
    scale,
    offset(view.width, [whole.left, whole.right], (wanted.left + wanted.right) / 2, view.width / 2),
    offset(view.height, [whole.top, whole.bottom], (wanted.top + wanted.bottom) / 2, MARGIN),
  ];
}
