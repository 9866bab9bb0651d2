import type { Call, Use } from "@/lib/finding/marks";

/** Stored analyses made by an older version are stale. Raise it whenever a result can change. */
export const ANALYSIS_VERSION = 4;

export type Reading = {
  suggestion: "bug" | "mitigated" | "unsure";
  line: number | null;
  /** One plain sentence, and another if a bug depends on a Go version that is unknown. */
  reason: string;
};

export type LoopAnalysis = {
  variable: string | null;
  variableInferred: boolean;
  /** The line to mark, counted from `firstLine` in the given code. */
  flaggedLine: number | null;
  flaggedLineApproximate: boolean;
  uses: Use[];
  calls: Call[];
  reading: Reading;
};
