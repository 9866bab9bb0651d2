// Which part of a drawing is in view.
import type { Area } from "./layout";

export const MARGIN = 12;
/** Smaller text is hard to read, so a bigger drawing is panned instead. */
const READABLE = 0.8;
/** Worth it only to keep the root in view beside what was unfolded. */
const LEGIBLE = 0.55;

export type Size = { width: number; height: number };

/**
 * The scale, and where in the view the drawing's origin goes. The first of the `wanted` parts that can be made out
 * is shown whole, with as much around it as there is room for. With none, it is the whole drawing at any size.
 */
export function frame(whole: Area, wanted: Area[], view: Size): [scale: number, x: number, y: number] {
  const fitting = ({ left, right, top, bottom }: Area) =>
    Math.min(1, (view.width - 2 * MARGIN) / (right - left), (view.height - 2 * MARGIN) / (bottom - top));
  const part = wanted.find((area) => fitting(area) >= LEGIBLE) ?? whole;
  const scale = Math.max(fitting(whole), Math.min(READABLE, fitting(part)));

  /** Centres the part, but shows no blank space on one side while the drawing is cut off on the other. */
  const offset = (room: number, [start, end]: [number, number], middle: number, ifRoomy: number) =>
    (end - start) * scale <= room - 2 * MARGIN + 1
      ? ifRoomy
      : Math.min(MARGIN - start * scale, Math.max(room - MARGIN - end * scale, room / 2 - middle * scale));
  return [
    scale,
    offset(view.width, [whole.left, whole.right], (part.left + part.right) / 2, view.width / 2),
    offset(view.height, [whole.top, whole.bottom], (part.top + part.bottom) / 2, MARGIN),
  ];
}
