import type { Use, UseKind } from "@/lib/finding/marks";
import type { LineMap } from "./align-lines";
import type { LoopAnalysis } from "./types";

type Alert = {
  code: string;
  firstLine: number;
  lastLine: number;
  flaggedLine: number | null;
  kind: string | null;
};
type Placement = Pick<LoopAnalysis, "flaggedLine" | "flaggedLineApproximate">;

const USE_FOR_KIND = new Map<string | null, UseKind>([
  ["closure", "captured"],
  ["store", "passed"],
  ["goroutine", "passed"],
  ["third-party", "passed"],
]);

/** Finds the analyzer's line in a snippet, whose lines gofmt may have moved. */
export function placeFlaggedLine(alert: Alert, uses: Use[], toSnippetLine: LineMap | null): Placement {
  const { code, firstLine, lastLine, flaggedLine, kind } = alert;
  if (flaggedLine === null || flaggedLine < firstLine || flaggedLine > lastLine) {
    return { flaggedLine: null, flaggedLineApproximate: false };
  }
  const shownLastLine = firstLine + code.replace(/\n$/, "").split("\n").length - 1;
  const shift = shownLastLine - lastLine;
  const exact =
    toSnippetLine?.(flaggedLine) ?? (shift === 0 || flaggedLine === firstLine ? flaggedLine : null);
  if (exact !== null) return { flaggedLine: exact, flaggedLineApproximate: false };

  const addressed = uses.filter((use) => use.byAddress);
  const matching = addressed.filter((use) => use.kind === USE_FOR_KIND.get(kind));
  const candidates = [...new Set((matching.length > 0 ? matching : addressed).map(({ line }) => line))];
  // The line has moved by anything from nothing to the whole difference in length.
  const distance = (line: number) => Math.abs(line - flaggedLine) + Math.abs(line - flaggedLine - shift);
  const [nearest] = candidates.sort((one, other) => distance(one) - distance(other));
  const isOnlyUse = new Set(addressed.map(({ line }) => line)).size === 1;
  return {
    flaggedLine: nearest ?? Math.min(flaggedLine, shownLastLine),
    flaggedLineApproximate: nearest === undefined || !isOnlyUse || distance(nearest) > Math.abs(shift),
  };
}
