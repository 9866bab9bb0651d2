import { diffArrays } from "diff";
import { zip } from "@/lib/collections";
import { HAS_WORD, indentOf } from "./definitions";

/** Past this many edits the diff would take seconds. Only pinned lines are then followed. */
const MOST_EDITS = 4_000;

/** A formatter changes spaces and quotes throughout a file. */
export const comparable = (line: string): string => line.replace(/\s+/g, "").replaceAll("'", '"');

type Line = { index: number; text: string; indent: number; partner?: Line };

const linesOf = (file: string[]): Line[] =>
  file
    .map((line, index) => ({ index, text: comparable(line), indent: indentOf(line) }))
    .filter(({ text }) => text !== "");

function join(a: Line, b: Line): void {
  a.partner = b;
  b.partner = a;
}

/**
 * Where each line of a file is in its next version, by index. Blank lines and changed ones have no entry.
 *
 * The shortest diff would sooner rename a function than delete it and add its look-alike, and it sees no moves. So
 * lines that are unique in both versions are pinned first, with the equal lines next to them (Heckel, 1978).
 */
export function mapLines(before: string[], after: string[]): Map<number, number> {
  const [olds, news] = [linesOf(before), linesOf(after)];
  pinUnique(olds, news);
  extendPins(olds, news, () => true);
  // A line above that is indented further ends another block, which may be any of its look-alikes.
  extendPins(olds.toReversed(), news.toReversed(), (pinned, above) => above.indent <= pinned.indent);
  diffTheRest(olds, news);
  return new Map(olds.flatMap(({ index, partner }) => (partner ? [[index, partner.index]] : [])));
}

function uniqueAmong(lines: Line[]): Map<string, Line | null> {
  const unique = new Map<string, Line | null>();
  for (const line of lines) unique.set(line.text, unique.has(line.text) ? null : line);
  return unique;
}

function pinUnique(olds: Line[], news: Line[]): void {
  const uniqueNews = uniqueAmong(news);
  for (const [text, old] of uniqueAmong(olds)) {
    const next = uniqueNews.get(text);
    if (old && next && HAS_WORD.test(text)) join(old, next);
  }
}

function extendPins(olds: Line[], news: Line[], belongs: (pinned: Line, neighbour: Line) => boolean): void {
  const following = new Map(news.map((line, position) => [line, news[position + 1]]));
  for (const [position, pinned] of olds.entries()) {
    const [old, next] = [olds[position + 1], pinned.partner && following.get(pinned.partner)];
    if (old && next && !old.partner && !next.partner && old.text === next.text && belongs(pinned, old))
      join(old, next);
  }
}

function diffTheRest(olds: Line[], news: Line[]): void {
  // A pinned line equals only its partner.
  const oldKey = (line: Line) => (line.partner ? line.index : line.text);
  const newKey = (line: Line) => line.partner?.index ?? line.text;
  for (const [old, next] of commonInOrder(olds, news, oldKey, newKey)) join(old, next);
}

/** The longest sequence of items with equal keys that both lists have. Empty if they differ too much. */
export function commonInOrder<Item>(
  olds: Item[],
  news: Item[],
  oldKey: (item: Item) => unknown,
  newKey = oldKey,
): [Item, Item][] {
  const [oldKeys, newKeys] = [new Set(olds.map(oldKey)), new Set(news.map(newKey))];
  const left = olds.filter((item) => newKeys.has(oldKey(item)));
  const right = news.filter((item) => oldKeys.has(newKey(item)));
  const parts = diffArrays(left.map(oldKey), right.map(newKey), { maxEditLength: MOST_EDITS }) ?? [];
  let [from, to] = [0, 0];
  return parts.flatMap(({ added, removed, count }) => {
    if (!added) from += count;
    if (!removed) to += count;
    return added || removed ? [] : zip(left.slice(from - count, from), right.slice(to - count, to));
  });
}
