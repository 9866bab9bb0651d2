import { AppError } from "@/lib/errors";
import { snippetLines } from "@/lib/finding/alert";
import type { Failure } from "@/lib/finding/candidate";
import { goModsAbove, isGo } from "@/lib/finding/language";
import type { Run, RunResult } from "@/lib/finding/run";
import { withLineFeeds } from "@/lib/finding/text";
import { validate } from "@/lib/validate";
import { isNoProblem, repositoryOf } from "./named-files";
import { type PathOf, pathResolver } from "./paths";
import { readResult } from "./read-result";
import { ruleFinder } from "./rules";
import { type SarifRun, sarifLog, sarifResult, sarifRun } from "./schema";

/** What the person who imports a log says about its code. It outranks what the log says. */
export type CodeOrigin = {
  repository?: string;
  commit?: string;
  /** By paths from the root of the code. `texts` needs only the log's named files. */
  source?: { has: (path: string) => boolean; texts: Map<string, string> };
};

type ReadLog = { runs: Run[]; skipped: number; failed: Failure[] };

/** Reads a SARIF 2.1.0 log found at `place`. A bad run or result fails alone. */
export function readSarifLog(value: unknown, place: string, origin: CodeOrigin = {}): ReadLog {
  const log: ReadLog = { runs: [], skipped: 0, failed: [] };
  const runs = attempt(log, place, () => validate(sarifLog, value).runs) ?? [];
  for (const [index, run] of runs.entries()) {
    const item = `${place}, run ${index + 1}`;
    attempt(log, item, () => log.runs.push(readRun(validate(sarifRun, run), item, origin, log)));
  }
  return log;
}

function attempt<Value>(log: ReadLog, item: string, read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    log.failed.push({ item, reason: error.message });
    return undefined;
  }
}

function readRun(run: SarifRun, place: string, origin: CodeOrigin, log: ReadLog): Run {
  const failedBefore = log.failed.length;
  const [provenance] = run.versionControlProvenance;
  const repository = origin.repository ?? repositoryOf(run);
  const commit =
    origin.commit ?? /^[\da-f]{7,64}$/i.exec(provenance?.revisionId ?? "")?.[0].toLowerCase() ?? null;
  const pathOf = pathResolver(run, { repository, hasFile: (path) => origin.source?.has(path) ?? false });
  const { files, linesOf } = sourceOf(run, pathOf, origin);
  const context = { run, pathOf, linesOf, ruleOf: ruleFinder(run) };
  const results: RunResult[] = [];
  for (const [index, value] of (run.results ?? []).entries()) {
    attempt(log, `${place}, result ${index + 1}`, () => {
      const result = validate(sarifResult, value);
      if (isNoProblem(result)) log.skipped++;
      else results.push(readResult(result, context));
    });
  }

  // Without results, or after a crash, a run does not show that anything is gone.
  const isComplete =
    Boolean(run.results) &&
    log.failed.length === failedBefore &&
    run.invocations.every((call) => call?.executionSuccessful !== false);
  // An automation id is a category, a slash, and the name of this one run.
  const id = run.automationDetails?.id ?? "";
  const category = id.slice(0, id.lastIndexOf("/") + 1) || undefined;
  return {
    tool: run.tool.driver.name,
    repository,
    commit,
    category,
    results,
    files,
    covers: () => isComplete,
  };
}

/** `files` collects the files that have been asked for and found, in the log or else in the given source. */
function sourceOf(run: SarifRun, pathOf: PathOf, { source }: CodeOrigin) {
  const embedded = new Map(
    run.artifacts.flatMap((artifact) =>
      artifact?.contents?.text ? [[pathOf(artifact.location), artifact.contents.text]] : [],
    ),
  );
  const files = new Map<string, string>();
  const lines = new Map<string, string[] | undefined>();
  const linesOf = (path: string): string[] | undefined => {
    if (lines.has(path)) return lines.get(path);
    const text = embedded.get(path) ?? source?.texts.get(path);
    lines.set(path, text === undefined ? undefined : snippetLines(withLineFeeds(text)));
    if (text !== undefined) files.set(path, text);
    // A go.mod tells the Go version, and the import path that coverage is matched by.
    if (text !== undefined && isGo(path)) goModsAbove(path).find(linesOf);
    return lines.get(path);
  };
  return { files, linesOf };
}
