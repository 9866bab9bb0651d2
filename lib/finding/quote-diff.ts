import { diffArrays } from "diff";
import { type Quote, snippetLines } from "./alert";

/** `line` is its number in the earlier quote if it was removed, and otherwise in the later one. */
export type DiffLine = { change: "same" | "removed" | "added"; line: number; text: string };

/** Beyond this, a diff is slow to find and of no use to read. */
const MOST_EDITS = 500;

type Lines = Pick<Quote, "snippet" | "startLine">;

/** Line ends are ignored. Indentation is not, since it can change what code means. */
export function diffQuotes(before: Lines, after: Lines): DiffLine[] {
  const [removed, added] = [linesOf(before), linesOf(after)];
  const parts = diffArrays(removed, added, { maxEditLength: MOST_EDITS }) ?? [
    { value: removed, removed: true, added: false },
    { value: added, removed: false, added: true },
  ];
  let [earlier, later] = [before.startLine ?? 1, after.startLine ?? 1];
  return parts.flatMap((part) => {
    const change = part.removed ? "removed" : part.added ? "added" : "same";
    const first = part.removed ? earlier : later;
    if (!part.added) earlier += part.value.length;
    if (!part.removed) later += part.value.length;
    return part.value.map((text, index): DiffLine => ({ change, line: first + index, text }));
  });
}

const linesOf = ({ snippet }: Lines): string[] => snippetLines(snippet ?? "").map((line) => line.trimEnd());
