import { createHash } from "node:crypto";
import path from "node:path/posix";
import { setImmediate } from "node:timers/promises";
import { groupBy } from "@/lib/collections";
import { AppError } from "@/lib/errors";
import type { Failure } from "@/lib/finding/candidate";
import { goModsAbove, isGo } from "@/lib/finding/language";
import type { Run, RunResult } from "@/lib/finding/run";
import { type SuppliedSource, sourceUnder } from "@/lib/finding/supplied-source";
import { batchesOf, chained, inMemory, type Keep } from "@/lib/formats/kept";
import { validate } from "@/lib/validate";
import { isNoProblem, placesOf, resolverFor } from "./named-files";
import { withLines } from "./offsets";
import { artifactOf, type PathOf } from "./paths";
import { type CodeBase, codeBasesOf } from "./provenance";
import { readResult } from "./read-result";
import { ruleFinder } from "./rules";
import { type RunFile, runFileReader } from "./run-files";
import { type SarifResult, type SarifRun, sarifLog, sarifResult, sarifRun } from "./schema";

/** What the person who imports a log says about its code. It outranks what the log says. */
export type CodeOrigin = { repository?: string; commit?: string; branch?: string; source?: SuppliedSource };

/** `digest` is that of its results. */
export type LoggedRun = Run & { digest: string };

type ReadLog = { runs: LoggedRun[]; skipped: number; failed: Failure[] };

/** Reads a SARIF 2.1.0 log found at `place`. A bad run or result fails alone. */
export async function readSarifLog(
  value: unknown,
  place: string,
  origin: CodeOrigin = {},
  keep = inMemory,
): Promise<ReadLog> {
  const log: ReadLog = { runs: [], skipped: 0, failed: [] };
  const runs = attempt(log, place, () => validate(sarifLog, value).runs) ?? [];
  for (const [index, given] of runs.entries()) {
    const item = `${place}, run ${index + 1}`;
    const run = attempt(log, item, () => validate(sarifRun, given));
    if (run) log.runs.push(...(await readRun(run, { place: item, origin, log, keep })));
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

type Reading = { place: string; origin: CodeOrigin; log: ReadLog; keep: Keep };

/** What has been read of one repository's results. Their paths start at its folder. */
const emptyPart = (code: CodeBase) => ({
  code,
  batches: [] as (() => RunResult[])[],
  hash: createHash("sha1"),
  files: new Map<string, string>(),
  named: new Set<string>(),
});
type Part = ReturnType<typeof emptyPart>;

/** Gives a run for each repository that it covers. */
async function readRun(run: SarifRun, { place, origin, log, keep }: Reading): Promise<LoggedRun[]> {
  const failedBefore = log.failed.length;
  const pathOf = resolverFor(run, { repository: origin.repository ?? null, source: origin.source });
  const [own, ...others] = codeBasesOf(run, pathOf);
  const root = emptyPart({
    ...own,
    repository: origin.repository ?? own.repository,
    commit: origin.commit ?? own.commit,
  });
  const inner = others.sort((a, b) => b.folder.length - a.folder.length).map(emptyPart);
  const partOf = (result: SarifResult) =>
    inner.find(({ code }) => pathOf(artifactOf(result))?.startsWith(code.folder)) ?? root;
  const [filesOf, ruleOf] = [runFileReader(run, pathOf, origin.source), ruleFinder(run)];

  const ruleTitles = new Map<string, string>();
  let count = 0;
  for (const batch of batchesOf(run.results ?? [])) {
    const problems = batch.flatMap((value) => {
      const item = `${place}, result ${++count}`;
      const result = attempt(log, item, () => validate(sarifResult, value));
      if (result && isNoProblem(result)) log.skipped++;
      return result && !isNoProblem(result) ? { item, result } : [];
    });
    const files = await filesOf(problems.map(({ result }) => result));
    for (const { result } of problems) locateOffsets(result, run, pathOf, files);
    for (const [part, group] of groupBy(problems, ({ result }) => partOf(result))) {
      const context = { run, ruleOf, ruleTitles, ...seenFrom(part, pathOf, files) };
      const results = group.flatMap(
        ({ item, result }) => attempt(log, item, () => readResult(result, context)) ?? [],
      );
      for (const { result } of group) part.hash.update(JSON.stringify(result));
      part.batches.push(keep(results));
    }
    // Timers must run meanwhile, to renew leases and tell progress.
    await setImmediate();
  }

  const { name, version, semanticVersion } = run.tool.driver;
  // An automation id is a category, a slash, and the name of this one run.
  const id = run.automationDetails?.id ?? "";
  const isComplete = hasSucceeded(run) && log.failed.length === failedBefore;
  return [root, ...inner].map(({ code: { folder, ...code }, batches, hash, files, named }) => ({
    tool: name,
    toolVersion: version ?? semanticVersion,
    category: id.slice(0, id.lastIndexOf("/") + 1) || undefined,
    ...code,
    // A submodule is at the commit that the root's branch has chosen.
    branch: origin.branch ?? own.branch ?? code.branch,
    ruleTitles,
    results: chained(batches),
    gap: isComplete ? undefined : "failed",
    source: origin.source && folder ? sourceUnder(origin.source, folder) : origin.source,
    files,
    named,
    digest: hash.digest("base64"),
  }));
}

/** Without results, or after a crash or an error, a run does not show that anything is gone. */
const hasSucceeded = ({ results, invocations }: SarifRun): boolean =>
  Boolean(results) &&
  invocations.every(
    (call) =>
      call?.executionSuccessful !== false &&
      [...(call?.toolExecutionNotifications ?? []), ...(call?.toolConfigurationNotifications ?? [])].every(
        (notification) => notification?.level !== "error",
      ),
  );

function locateOffsets(
  result: SarifResult,
  run: SarifRun,
  pathOf: PathOf,
  files: Map<string, RunFile>,
): void {
  for (const physical of placesOf(result, run).flatMap((place) => place?.physicalLocation ?? [])) {
    const file = files.get(pathOf(physical.artifactLocation ?? artifactOf(result)) ?? "");
    if (file) physical.region = withLines(physical.region, file.text, run);
  }
}

/** Paths and files from a part's folder. The part keeps account of the files that are asked for and found. */
function seenFrom({ code: { folder }, files, named }: Part, pathOf: PathOf, found: Map<string, RunFile>) {
  const linesOf = (name: string): string[] | undefined => {
    const file = found.get(folder + name);
    if (!file) return undefined;
    if (file.isEmbedded) files.set(name, file.text);
    else named.add(name);
    // A go.mod tells the Go version, and the import path that coverage is matched by.
    if (isGo(name)) goModsAbove(name).find(linesOf);
    return file.lines;
  };
  const pathWithin: PathOf = (location) => {
    const name = pathOf(location);
    return name && folder ? path.relative(`/${folder}`, `/${name}`) : name;
  };
  return { linesOf, pathOf: pathWithin };
}
