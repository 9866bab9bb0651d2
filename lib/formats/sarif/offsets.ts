import type { SarifRegion, SarifRun } from "./schema";

/** Gives lines and columns to a region that has only an offset into its file. */
export function withLines(region: SarifRegion, text: string, { columnKind }: SarifRun): SarifRegion {
  if (!region || region.startLine) return region;
  const inCodePoints = columnKind === "unicodeCodePoints";
  const isInBytes = region.charOffset === undefined;
  const [offset, length = 0] = isInBytes
    ? [region.byteOffset, region.byteLength]
    : [region.charOffset, region.charLength];
  if (offset === undefined) return region;

  const textUpTo = (end: number) => {
    if (isInBytes) return new TextDecoder().decode(new TextEncoder().encode(text).subarray(0, end));
    return inCodePoints ? [...text].slice(0, end).join("") : text.slice(0, end);
  };
  const placeAfter = (before: string) => {
    const lines = before.split("\n");
    const last = lines.at(-1) ?? "";
    return { line: lines.length, column: (inCodePoints ? [...last] : last).length + 1 };
  };
  const before = textUpTo(offset);
  if (before.length === text.length) return region;
  const [start, end] = [placeAfter(before), placeAfter(textUpTo(offset + length))];
  return {
    ...region,
    startLine: start.line,
    startColumn: start.column,
    endLine: end.line,
    endColumn: end.column,
  };
}
