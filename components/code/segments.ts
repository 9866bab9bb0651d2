import type { NameMark, Token, TokenKind } from "@/lib/finding/listing";
import type { Span, Use } from "@/lib/finding/marks";

export type LineMarks = { tokens?: Token[]; names?: NameMark[]; uses?: Use[]; underlined?: Span[] };

export type Segment = {
  start: number;
  text: string;
  kind: TokenKind;
  use?: Use;
  name?: NameMark;
  isUnderlined: boolean;
};

/** Cuts a line, after its indent, wherever its colour or its marks change. */
export function splitLine(line: string, { tokens = [], names = [], uses = [], underlined = [] }: LineMarks) {
  const indent = line.slice(0, line.length - line.trimStart().length);
  const wholes = [...uses, ...names.map(([start, end]) => ({ start, end }))];
  const edgesOf = (spans: Omit<Span, "line">[]) => spans.flatMap(({ start, end }) => [start, end]);
  // A name or a use stays in one piece, whatever its colours.
  const looseCuts = [...tokens.map(([end]) => end), ...edgesOf(underlined)].filter(
    (cut) => !wholes.some(({ start, end }) => start < cut && cut < end),
  );
  const cuts = [...new Set([indent.length, ...looseCuts, ...edgesOf(wholes), line.length])]
    .filter((cut) => cut >= indent.length && cut <= line.length)
    .sort((a, b) => a - b);
  const segments = cuts.slice(0, -1).map((start, index): Segment => {
    const text = line.slice(start, cuts[index + 1]);
    const overlaps = (span: Span) => span.start < start + text.length && start < span.end;
    return {
      start,
      text,
      kind: tokens.find(([end]) => end > start)?.[1] ?? "plain",
      use: uses.find(overlaps),
      name: names.find(([from, to]) => from <= start && start < to),
      isUnderlined: underlined.some(overlaps),
    };
  });
  return { indent, segments };
}
