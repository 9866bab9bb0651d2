import type { Alert } from "./alert";
import type { SuppliedSource } from "./supplied-source";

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
  toolFingerprints?: ToolFingerprints | null;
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
  toolVersion?: string;
  /** By the ids of the rules that it reports. */
  ruleTitles?: Map<string, string>;
  /** `owner/name` on GitHub, where known. Runs of one tool on one repository follow one another. */
  repository: string | null;
  /**
   * Tells code bases apart where there is no such repository: its address elsewhere, or a folder. Only its digest is
   * stored. With neither, a run follows the one with which it has most in common.
   */
  codeBase?: { remote?: string; folder?: string };
  /** Tells apart runs on one code base that do not replace each other, such as those for two languages. */
  category?: string;
  /** By default, the repository's default branch. */
  branch?: string;
  /** A result whose file differs from this commit says so with `isUncommitted`. */
  commit: string | null;
  /** They are read several times, and need not all be in memory. An earlier finding that is not among them is closed. */
  results: Iterable<RunResult>;
  /** Why it shows nothing to be gone: it looked at only part of the code, or something went wrong. */
  gap?: "partial" | "failed";
  /** Whether the run looked at a file. By default it did. Earlier findings in other files are left as they are. */
  covers?: (path: string | null) => boolean;
  source?: SuppliedSource;
  /** Texts that it brings itself, by path. They outrank the source's. */
  files?: Map<string, string>;
  /**
   * The other files of the source that it names: those of locations and flow steps, and their go.mod. If it names or brings any, they
   * are stored with the rest of the source, and the run's findings never ask GitHub.
   */
  named?: Set<string>;
};

export const namesFile = ({ files, named }: Run, path: string | null): boolean =>
  path !== null && Boolean(files?.has(path) || named?.has(path));

export const hasFile = ({ files, source }: Run, path: string): boolean =>
  Boolean(files?.has(path) || source?.has(path));

/** Those of the files that the run brings or its source has. */
export async function readFiles(
  { files = new Map(), source }: Run,
  paths: string[],
): Promise<Map<string, string>> {
  const texts = new Map(await source?.read(paths.filter((path) => !files.has(path) && source.has(path))));
  for (const path of paths) {
    const text = files.get(path);
    if (text !== undefined) texts.set(path, text);
  }
  return texts;
}
