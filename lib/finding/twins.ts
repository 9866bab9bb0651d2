// Twins are results that say the same of one line and differ only in their other locations, as when each use of an
// unchecked allocation is reported at the allocation.
import { groupBy } from "@/lib/collections";
import { type Location, withoutWhitespace } from "./alert";
import { digest } from "./candidate";
import { otherLocations, shapeOf } from "./place";

/** Enough to tell a place from its neighbours, also in a minified file. */
const COMPARED_CHARACTERS = 200;

/** A digest of the code at the other locations. Null with none, or without any of their code. */
export function othersKeyOf(
  locations: Location[],
  linesOf: (path: string) => string[] | undefined,
): string | null {
  const code = otherLocations(locations).map(({ path, line, column }) => {
    const text = path === null || line === null ? "" : (linesOf(path)?.[line - 1] ?? "");
    const at = (column ?? 1) - 1;
    const sides = [
      text.slice(Math.max(0, at - COMPARED_CHARACTERS), at),
      text.slice(at, at + COMPARED_CHARACTERS),
    ];
    return sides.map(withoutWhitespace);
  });
  return code.flat().some(Boolean) ? digest(code) : null;
}

type Located = { place: string; locations: Location[] | undefined; othersKey: string | null };

/** What tells a result from its twins. Each is null where it is not known. */
export type Marks = Record<(typeof MARKS)[number], string | null> & { hasTwin: boolean };

/** From the strongest to the weakest. */
export const MARKS = ["code", "spacing", "shape"] as const;

export function marksOf<Result>(results: Result[], locate: (result: Result) => Located): Map<Result, Marks> {
  const marks = new Map<Result, Marks>();
  for (const group of groupBy(results, (result) => locate(result).place).values()) {
    const shapes = group.map((result) => shapeOf(locate(result).locations));
    const hasTwin = new Set(shapes.map((shape) => JSON.stringify(shape))).size > 1;
    // Lines that are added before all of the twins' last locations leave the gaps between those as they were.
    const ends = shapes.map((shape) => shape.at(-1)?.line ?? 0).sort((a, b) => a - b);
    const [firstEnd = 0] = ends;
    const gaps = hasTwin && digest(ends.map((end) => end - firstEnd));
    for (const [index, result] of group.entries()) {
      const shape = shapes[index] ?? [];
      const last = shape.at(-1);
      marks.set(result, {
        code: locate(result).othersKey,
        spacing:
          gaps && last
            ? digest(
                gaps,
                last.line - firstEnd,
                shape.map(({ file, column }) => [file, column]),
              )
            : null,
        shape: last ? digest(shape) : null,
        hasTwin,
      });
    }
  }
  return marks;
}

/** A twin is never paired by guess, since its votes may be about its sibling. `shareMark` if the two have one alike. */
export function mayBeSame(a: Marks, b: Marks, shareMark: boolean): boolean {
  if (!(a.hasTwin || b.hasTwin) || a.shape === null || b.shape === null) return true;
  return a.code !== null && b.code !== null ? a.code === b.code : shareMark;
}
