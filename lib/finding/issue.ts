import type { Verdict } from "./verdict";

export type VerdictCounts = Record<Verdict, number>;

/** A tracker's issue. An optional fact is undefined when its source left it out, and then overwrites nothing. */
export type Issue = {
  /** `owner/repo` in lower case, or null when the source does not say. */
  tracker: string | null;
  number: number;
  title: string;
  body: string;
  author?: string;
  state?: "open" | "closed";
  labels?: string[];
  reactionCounts?: VerdictCounts;
  updatedAt?: Date;
  /** When its text last changed. A label or a comment moves only `updatedAt`. */
  editedAt?: Date;
};

/** GitHub's own name for a deleted account. */
export const DELETED_AUTHOR = "ghost";

/** TrackBot's labels tell how the votes stand, so they are withheld whenever the votes are. */
export const isVerdictLabel = (label: string): boolean => /^(?:experts:|community:|reliable$)/i.test(label);

export type TrackerAddress = { tracker: string; number: number | null };

const TRACKER_PATH = /^([a-z\d][\w-]*\/[\w.-]+?)(?:\.git)?(?:\/issues(?:\/(\d{1,9}))?)?\/?$/i;

/** Reads `OWNER/REPO`, or the path of a tracker's or an issue's URL. */
export function parseTrackerPath(path: string): TrackerAddress | null {
  const [, tracker, number] = TRACKER_PATH.exec(path) ?? [];
  return tracker ? { tracker: tracker.toLowerCase(), number: number ? Number(number) : null } : null;
}

/** One that was deleted or transferred is as good as none. */
export const hasIssue = (finding: { number: number | null; issueState: string | null }): boolean =>
  finding.number !== null && finding.issueState !== "gone";
