import { withoutWhitespace } from "@/lib/finding/alert";
import { bodyOf, type Definition, definitionsOf, lostDefinition, neighboursOf } from "./definitions";
import { findRewrapped, resembles } from "./edited-lines";
import { comparable, mapLines } from "./map-lines";

/**
 * What became of a flagged line. `same`: it is at the one line in `lines`. `doubtful`: it is there, but in a function
 * that has changed much. `edited`: it was replaced by `lines`, which are none if it is gone.
 */
export type Lead = {
  kind: "same" | "doubtful" | "edited";
  path: string | null;
  lines: number[];
  /** All of the flagged code is still there. */
  isIntact: boolean;
};

/** Lines count from 1. The flagged code runs from `first` to `last`. */
type Flagged = { line: number; first: number; last: number };

export const GONE: Lead = { kind: "edited", path: null, lines: [], isIntact: false };

export const unmoved = (path: string, { line }: Flagged): Lead => ({
  kind: "same",
  path,
  lines: [line],
  isIntact: true,
});

/** A function of another name is the same one if this much of it is unchanged, or else all the lines that are compared. */
const RENAMED = { lines: 12, share: 0.75 };
const COMPARED = { above: 8, below: 2 };
const MOST_REPLACING_LINES = 100;

/** Compares two versions of a file, of which the later is at `path`. */
export function compareFiles(before: string[], after: string[], path: string) {
  const map = mapLines(before, after);
  const kept = new Set(map.values());
  const [holdsBefore, holdsAfter] = [definitionsOf(before), definitionsOf(after)];
  const lostBetween = (from: number, to: number) => lostDefinition(holdsBefore[from], holdsAfter[to]);

  const renamed = new Map<Definition, boolean>();
  function wasRenamed(lost: Definition): boolean {
    if (!renamed.has(lost)) {
      const body = bodyOf(before, holdsBefore, lost);
      const { length } = body.filter(
        (from) => map.has(from) && lostBetween(from, map.get(from) ?? 0) === lost,
      );
      renamed.set(lost, length >= RENAMED.lines && length >= RENAMED.share * body.length);
    }
    return renamed.get(lost) ?? false;
  }

  /** Its old place has a new line that may be an edit of it, and the line that equals it has other code above. */
  function hasRival(from: number, to: number): boolean {
    const [above = -1] = neighboursOf(before, from, holdsBefore[from], { above: 1, below: 0 });
    const place = (map.get(above) ?? to) + from - above;
    return (
      place !== to &&
      place + 1 !== to &&
      map.has(above) &&
      !kept.has(place) &&
      resembles(before[from], after[place])
    );
  }

  function kindOfMove(from: number, to: number): Lead["kind"] {
    const lost = lostBetween(from, to);
    if (!lost || wasRenamed(lost)) return hasRival(from, to) ? "doubtful" : "same";
    const neighbours = neighboursOf(before, from, lost, COMPARED);
    const entered = lostDefinition(holdsAfter[to], holdsBefore[from]) ?? holdsAfter[to];
    const there = neighboursOf(after, to, entered, COMPARED).map((at) => comparable(after[at] ?? ""));
    const { length } = neighbours.filter((at) => there.includes(comparable(before[at] ?? "")));
    if (length > 0 && length === neighbours.length) return "same";
    return length * 2 >= neighbours.length ? "doubtful" : "edited";
  }

  /** The new lines that stand where a changed one stood, in order. */
  function writtenAt(from: number): number[] {
    const lines = new Set<number>();
    for (const step of [1, -1]) {
      let edge = from - step;
      while (edge >= 0 && edge < before.length && !map.has(edge)) edge -= step;
      const start = (map.get(edge) ?? (step > 0 ? -1 : after.length)) + step;
      const isNew = (to: number) => to >= 0 && to < after.length && !kept.has(to);
      for (let to = start; isNew(to) && Math.abs(to - start) < MOST_REPLACING_LINES; to += step)
        lines.add(to);
    }
    return [...lines].sort((a, b) => a - b);
  }

  /** Indentation takes a wrapped statement for a function, so one that is wrapped anew is looked for first. */
  function replacing(from: number): number[] {
    const written = writtenAt(from);
    const rewrapped = map.has(from) ? [] : findRewrapped(before, from, after, written);
    const lines = rewrapped.length > 0 ? rewrapped : written.filter((to) => !lostBetween(from, to));
    return lines.map((to) => to + 1);
  }

  function isIntact({ line, first, last }: Flagged, to: number): boolean {
    const code = withoutWhitespace(before.slice(first - 1, last).join(""));
    const reach = 2 * (last - first);
    const start = Math.max(0, to - (line - first) - (line > first ? reach : 0));
    return withoutWhitespace(after.slice(start, to + reach + 1).join("")).includes(code);
  }

  return {
    /** How much of the longer version the two have in common, from 0 to 1. */
    likeness:
      map.size / Math.max(1, ...[before, after].map((file) => file.filter((line) => line.trim()).length)),
    follow(flagged: Flagged): Lead {
      // A result with no line is about the whole file.
      if (flagged.line === 0) return unmoved(path, flagged);
      // A blank line goes with the next one that has text.
      let from = flagged.line - 1;
      while (before[from]?.trim() === "" && from < before.length - 1) from++;
      const found = map.get(from);
      const to = found === undefined ? undefined : found - (from - flagged.line + 1);
      const kind = found === undefined ? "edited" : kindOfMove(from, found);
      return to === undefined || kind === "edited"
        ? { kind: "edited", path, lines: replacing(from), isIntact: false }
        : { kind, path, lines: [to + 1], isIntact: isIntact(flagged, to) };
    },
  };
}
