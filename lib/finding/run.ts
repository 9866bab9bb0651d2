import type { Alert } from "./alert";

/** A result's fingerprints, as its SARIF log gives them. */
export type ToolFingerprints = Partial<
  Record<"fingerprints" | "partialFingerprints", Record<string, string>>
>;

/** All that a run says of one finding. The database's schema describes each key. */
export type Observation = Record<
  "fingerprint" | "quoteKey" | "othersKey" | "goVersion" | "localSource",
  string | null
> & {
  alert: Alert;
  toolFingerprints: ToolFingerprints | null;
  hasSource: boolean;
};

/** One result of a run. Its path is relative to the root of the repository, with forward slashes. */
export type RunResult = Omit<Alert, "tool" | "repository" | "commit"> & {
  /**
   * The tool's own name for the result, which should outlast a move and an edit of the flagged code: for a loop,
   * say, its function and variable. It need not be unique. Results with the same code are matched without it.
   */
  fingerprint?: string | null;
  /** Where the tool quoted code and the source gave the snippet: a digest of that code, and whether the file has it. */
  toolQuote?: { key: string | null; isInFile: boolean };
  /** A digest of the code at its other locations. */
  othersKey?: string | null;
  /** From the go.mod that governs its file. */
  goVersion?: string | null;
  /** Only where it is not the run's. */
  commit?: string | null;
};

/** Everything that one tool reported on one code base, at one time. */
export type Run = {
  tool: string;
  /** `owner/name` on GitHub, where known. Runs of one tool on one repository follow one another. */
  repository: string | null;
  /** A result whose file differs from this commit says so with `isUncommitted`. */
  commit: string | null;
  /**
   * Tells apart runs that do not replace each other: two languages, or two folders outside any repository. Only
   * its digest is stored. With neither this nor a repository, a run follows the one with which it shares most files.
   */
  category?: string;
  /** All of them: an earlier finding that is not among them is marked as no longer reported. */
  results: RunResult[];
  /** Whether the run looked at a file. By default it did. Earlier findings in other files are left as they are. */
  covers?: (path: string | null) => boolean;
  /**
   * The texts of the files that it names, by path: those of locations, flow steps and callees, and their go.mod. When
   * there are any, they are stored with the rest of the supplied source, and the run's findings never ask GitHub.
   */
  files?: Map<string, string>;
};
