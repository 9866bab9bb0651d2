import type { Location } from "@/lib/finding/alert";
import { LIMITS } from "@/lib/finding/limits";
import { clip } from "@/lib/finding/text";
import { messageText } from "./message";
import { artifactOf, type PathOf } from "./paths";
import type { SarifResult, SarifRun } from "./schema";

const LONGEST_MESSAGE = 1_000;

export type LinesOf = (path: string) => string[] | undefined;

/** Those that are kept, in the log's order. */
export const locationsIn = ({ locations, relatedLocations }: SarifResult) =>
  [
    ...locations.flatMap((location) => (location ? { ...location, isRelated: false } : [])),
    ...relatedLocations.flatMap((location) => (location ? { ...location, isRelated: true } : [])),
  ].slice(0, LIMITS.locations);

export function readLocations(
  result: SarifResult,
  run: SarifRun,
  pathOf: PathOf,
  linesOf: LinesOf,
): Location[] {
  return locationsIn(result).map(({ physicalLocation, message, isRelated }, index) => {
    const { artifactLocation, region, contextRegion } = physicalLocation ?? {};
    const path = pathOf(index === 0 && !isRelated ? artifactOf(result) : artifactLocation);
    const lines = path === null ? undefined : linesOf(path);
    const line = region?.startLine ?? contextRegion?.startLine ?? null;
    const endLine = line && Math.max(line, region?.endLine ?? line);
    const columnAt = (onLine: number | null, column: number | undefined) => {
      if (!onLine || !column) return null;
      return run.columnKind === "unicodeCodePoints" ? inUtf16(column, lines?.[onLine - 1] ?? "") : column;
    };
    const text = messageText(message, result, (id) => run.tool.driver.globalMessageStrings?.[id]);
    return {
      path,
      line,
      column: columnAt(line, region?.startColumn),
      endLine,
      endColumn: columnAt(endLine, region?.endColumn),
      message: text && clip(text, LONGEST_MESSAGE),
      isRelated,
    };
  });
}

/** Each earlier character beyond the Basic Multilingual Plane takes a second unit. */
function inUtf16(column: number, line: string): number {
  let shift = 0;
  for (const { index } of line.matchAll(/[\u{10000}-\u{10FFFF}]/gu)) {
    if (index - shift >= column - 1) break;
    shift++;
  }
  return column + shift;
}
