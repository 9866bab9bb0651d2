import type { Location } from "./alert";
import type { Span } from "./marks";

export type Range = Pick<Location, "line" | "column" | "endLine" | "endColumn">;

/** A range line by line, without indents. One with no width stands for the word at its column. Empty with no column. */
export function spansOf({ line, column, endLine, endColumn }: Range, lines: string[], firstLine = 1): Span[] {
  if (line === null || column === null) return [];
  const lastLine = Math.max(line, endLine ?? line);
  const isPoint = lastLine === line && endColumn !== null && endColumn <= column;
  return lines.flatMap((text, index) => {
    const number = firstLine + index;
    if (number < line || number > lastLine) return [];
    const start = Math.max(number === line ? column - 1 : 0, text.length - text.trimStart().length);
    const word = isPoint && /^[\p{L}\p{N}_$]+|^./u.exec(text.slice(start))?.[0];
    const given = number === lastLine && endColumn !== null ? endColumn - 1 : Infinity;
    const end = word ? start + word.length : Math.min(given, text.trimEnd().length);
    return start < end ? [{ line: number, start, end }] : [];
  });
}
