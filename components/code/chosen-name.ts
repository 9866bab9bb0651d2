import type { Listing, NameMark, NameRef } from "@/lib/finding/listing";

/** `argumentIndexes` are those that carry a Go loop's variable. */
export type ChosenName = { ref: NameRef; isCall: boolean; argumentIndexes: number[] };

export function chooseName(listing: Listing, line: number, [start, end, isCall]: NameMark): ChosenName {
  const { path, firstLine, lines, names, carriers } = listing;
  const text = lines[line - firstLine] ?? "";
  const name = text.slice(start, end);
  const earlier = names[line - firstLine]?.filter(
    ([from, to]) => from < start && text.slice(from, to) === name,
  );
  return {
    ref: { path, line, name, nth: earlier?.length ?? 0 },
    isCall: isCall === 1,
    argumentIndexes:
      carriers.find((call) => call.line === line && call.start === start)?.argumentIndexes ?? [],
  };
}
