import type { Failure } from "@/lib/finding/candidate";

const MOST_FAILURES = 10_000;

type SourceCounts = { files: number; new: number; tooLarge: number };

export type ImportSummary = {
  created: number;
  updated: number;
  unchanged: number;
  skipped: number;
  failed: Failure[];
  /** Only when a run of a tool left out findings that an earlier one had. */
  noLongerReported?: number;
  /** Only when the flagged code of some of those is changed or gone. */
  fixed?: number;
  /** Only when a coverage profile was read. */
  coverage?: { files: number; statements: number; covered: number };
  /** Only when a folder was stored: its files, those whose content is new to the project, and those left out for size. */
  source?: SourceCounts;
  /** Only when there is something to tell that is no failure, such as how to supply missing source. */
  notes?: string[];
};

export const emptySummary = (): ImportSummary => ({
  created: 0,
  updated: 0,
  unchanged: 0,
  skipped: 0,
  failed: [],
});

export const countStored = ({ created, updated, unchanged }: ImportSummary): number =>
  created + updated + unchanged;

/** Runs that are imported together have the same source, so its files count once. */
export function addSourceCounts(summary: ImportSummary, counts: SourceCounts): void {
  const earlier = summary.source ?? { files: 0, new: 0, tooLarge: 0 };
  const added = earlier.new + counts.new;
  summary.source = {
    files: Math.max(earlier.files, counts.files, added),
    new: added,
    tooLarge: Math.max(earlier.tooLarge, counts.tooLarge),
  };
}

export function addNote(summary: ImportSummary, note: string): void {
  summary.notes = [...new Set([...(summary.notes ?? []), note])];
}

export function addFailure({ failed }: ImportSummary, { item, reason }: Failure): void {
  if (failed.length < MOST_FAILURES) failed.push({ item, reason });
  else if (failed.length === MOST_FAILURES)
    failed.push({ item, reason: "This and later failures are not listed." });
}
