import type { Caller } from "@/lib/accounts/access";
import { enqueue } from "@/lib/db/engine/jobs";
import { withLease } from "@/lib/db/engine/leases";
import { analyzeFindings } from "@/lib/db/findings/imports";
import type { Project } from "@/lib/db/projects/projects";
import { findPreviousRun, finishRun, insertRun } from "@/lib/db/runs/record-run";
import { deleteUnusedLocalSource } from "@/lib/db/source/local-sources";
import { formatPlace } from "@/lib/finding/place";
import type { Run } from "@/lib/finding/run";
import { storableDeep } from "@/lib/finding/text";
import { runsLease, storeSource } from "@/lib/ingest/source/store-source";
import { addFailure, emptySummary, type ImportSummary } from "@/lib/ingest/summary";
import { type Target, targetProject } from "@/lib/ingest/target-project";
import type { Traits } from "@/lib/matching/traits";
import { chooseSeries } from "./choose-series";
import { closeResults } from "./close-results";
import { placeOnBranch } from "./default-branch";
import type { NewCode } from "./follow-code";
import { withKnownPaths } from "./known-paths";
import { loadEarlier, loadLater } from "./load-traits";
import { matchRun, type RunMatches } from "./match-run";
import { observationsIn } from "./observations";
import { type Storing, storeResults } from "./store-results";
import { tellClosed } from "./tell-closed";

const BIG_RUN = 1_000;

/**
 * Imports one run of a tool. A result that an earlier run had keeps its finding and votes, which wait to be confirmed
 * if its code may have changed. A finding that the run leaves out is closed, until a run has it again.
 */
export async function importResults(
  caller: Caller,
  target: Target,
  run: Run,
  summary = emptySummary(),
): Promise<ImportSummary> {
  await storeRun(await targetProject(caller, target), run, { summary, senderId: caller.reviewer?.id });
  return summary;
}

type Delivery = { summary: ImportSummary; senderId?: number; onRun?: (runId: number) => void };

/** Each batch commits alone, and findings are closed last, so an import can be cut off and repeated. */
export const storeRun = (
  project: Project,
  given: Run,
  { summary, senderId, onRun }: Delivery,
): Promise<void> =>
  withLease(runsLease(project.id), async () => {
    const localSource = await storeSource(project, given, summary);
    let loading: Promise<Traits[]> | undefined;
    const laterTraits = () => (loading ??= loadLater(given, localSource));
    const { series, repository, isKnown } = await chooseSeries(project.id, given, laterTraits);
    const storing = await beginRun(project, { ...given, repository }, series, senderId);
    const { record, branch } = storing;
    onRun?.(record.id);

    const earlier = isKnown
      ? await loadEarlier({ projectId: project.id, tool: record.tool, series }, branch)
      : [];
    const later = isKnown ? await laterTraits() : [];
    const run = { ...(localSource ? given : withKnownPaths(given, earlier, later)), repository };
    const code = { projectId: project.id, run, localSource };
    const found = await matchRun(code, storing, earlier, later);
    const createdBefore = summary.created;
    await storeMatched(storing, code, { later, found }, summary);
    await finishRun(record);

    await deleteUnusedLocalSource(project.id);
    if (summary.created - createdBefore >= BIG_RUN) await analyzeFindings();
    await enqueue("index", project.id);
    await enqueue("prepare", project.id);
    // The audit is drawn from the scope, which may have changed.
    if (isKnown && branch === null) await enqueue("recompute", project.id);
  });

async function beginRun(project: Project, run: Run, series: string, senderId?: number): Promise<Storing> {
  const { tool, toolVersion, repository, commit } = run;
  const { name, isDefault } = await placeOnBranch(project, repository, run.branch);
  const described = storableDeep({
    tool,
    toolVersion,
    category: run.category?.replace(/\/$/, ""),
    repository,
    commit,
  });
  const record = await insertRun({
    projectId: project.id,
    series,
    ...described,
    branch: name,
    senderId,
    isPartial: Boolean(run.gap),
  });
  const startsBranch = !isDefault && !(await findPreviousRun(record));
  return { project, record, branch: isDefault ? null : name, startsBranch };
}

async function storeMatched(
  storing: Storing,
  { run, localSource }: NewCode,
  { later, found }: { later: Traits[]; found: RunMatches },
  summary: ImportSummary,
): Promise<void> {
  const refusedPaths = new Set<string | null>();
  const batches = observationsIn(run, localSource, (result, reason) => {
    addFailure(summary, { item: formatPlace(result), reason });
    refusedPaths.add(result.path);
  });
  const kept = new Set<string>();
  let position = 0;
  for await (const batch of batches) {
    const incoming = batch.map((result) => ({
      result,
      match: found.matches.get(later[position++] as Traits),
    }));
    const stored = await storeResults(storing, incoming);
    for (const count of ["created", "updated", "unchanged"] as const) summary[count] += stored[count];
    for (const id of stored.kept) kept.add(id);
    for (const { match } of incoming)
      if (match && !kept.has(match.earlier.id)) found.replaced.add(match.earlier.id);
  }

  const left = found.baseline.filter(({ id }) => !kept.has(id));
  const wasLookedFor = (path: string | null) =>
    !run.gap && !refusedPaths.has(path) && (run.covers?.(path) ?? true);
  const gone = left.filter(({ id, path }) => found.replaced.has(id) || wasLookedFor(path));
  const closed = await closeResults(storing, run, gone, found);
  tellClosed(summary, run, {
    branch: storing.branch,
    compared: found.baseline.length,
    left: left.length - gone.length,
    closed,
  });
}
