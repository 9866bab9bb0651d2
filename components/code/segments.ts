import type { Token, TokenKind } from "@/lib/finding/listing";
import type { Call, Span, Use } from "@/lib/finding/marks";

export type Segment = { start: number; text: string; kind: TokenKind; use?: Use; call?: Call };

/** Cuts a line, after its indent, wherever its colour or its marks change. */
export function splitLine(line: string, tokens: Token[], uses: Use[], calls: Call[]) {
  const indent = line.slice(0, line.length - line.trimStart().length);
  const marks: Span[] = [...uses, ...calls];
  // A mark stays in one piece, whatever its colours.
  const colourCuts = tokens
    .map(([end]) => end)
    .filter((cut) => !marks.some(({ start, end }) => start < cut && cut < end));
  const cuts = [
    ...new Set([
      indent.length,
      ...colourCuts,
      ...marks.flatMap(({ start, end }) => [start, end]),
      line.length,
    ]),
  ]
    .filter((cut) => cut >= indent.length && cut <= line.length)
    .sort((a, b) => a - b);
  const segments = cuts.slice(0, -1).map((start, index): Segment => {
    const covers = (span: Span) => span.start <= start && start < span.end;
    const kind = tokens.find(([end]) => end > start)?.[1] ?? "plain";
    return {
      start,
      text: line.slice(start, cuts[index + 1]),
      kind,
      use: uses.find(covers),
      call: calls.find(covers),
    };
  });
  return { indent, segments };
}
