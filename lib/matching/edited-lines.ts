// What the words of a changed line show, when a diff of whole lines has lost it.
import { READ_CHARACTERS } from "./definitions";

const wordsOf = (line = ""): string[] => line.slice(0, READ_CHARACTERS).match(/[\p{L}\d_]+/gu) ?? [];

/** Whether the second line has every word of the first. */
export function resembles(line: string | undefined, other: string | undefined): boolean {
  const [words, otherWords] = [wordsOf(line), new Set(wordsOf(other))];
  return words.length > 1 && words.every((word) => otherWords.has(word));
}

/**
 * Where a formatter has put a line by breaking its statement elsewhere: those of the `written` lines that have its words,
 * in a row with those of the line above or below. All are indexes, and `written` is in order.
 */
export function findRewrapped(before: string[], from: number, after: string[], written: number[]): number[] {
  const words = written.flatMap((to) => wordsOf(after[to]).map((word) => ({ word, to })));
  const [above, own, below] = [wordsOf(before[from - 1]), wordsOf(before[from]), wordsOf(before[from + 1])];
  const isAt = (wanted: string[], start: number) =>
    wanted.length > 0 && wanted.every((word, offset) => words[start + offset]?.word === word);
  const starts = [...words.keys()].filter(
    (start) => isAt(own, start) && (isAt(above, start - above.length) || isAt(below, start + own.length)),
  );
  return [...new Set(starts.flatMap((start) => words.slice(start, start + own.length).map(({ to }) => to)))];
}
