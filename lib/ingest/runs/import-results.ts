import { type Caller, requireStillOpen } from "@/lib/accounts/access";
import { enqueue } from "@/lib/db/engine/jobs";
import { withLease } from "@/lib/db/engine/leases";
import { analyzeFindings } from "@/lib/db/findings/imports";
import { saveRuleTitles } from "@/lib/db/findings/rules";
import type { Project } from "@/lib/db/projects/projects";
import { runsLease } from "@/lib/db/runs/lease";
import { findPreviousRun, finishRun, insertRun } from "@/lib/db/runs/record-run";
import { deleteUnusedLocalSource } from "@/lib/db/source/local-sources";
import type { Run } from "@/lib/finding/run";
import { storableDeep } from "@/lib/finding/text";
import { keepingOnDisk } from "@/lib/ingest/keeping-on-disk";
import { loggingImport } from "@/lib/ingest/log-import";
import { storeSource } from "@/lib/ingest/source/store-source";
import { emptySummary, type ImportSummary } from "@/lib/ingest/summary";
import { type Target, targetProject } from "@/lib/ingest/target-project";
import { applyRules } from "@/lib/projects/standing-rules/apply-rules";
import { chooseSeries } from "./choose-series";
import { placeOnBranch } from "./default-branch";
import { inShards } from "./shards";
import type { Storing } from "./store-results";
import { storeShard } from "./store-shard";
import { emptyTally, tellClosed } from "./tell-closed";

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
  const project = await targetProject(caller, target);
  const senderId = caller.reviewer?.id;
  await loggingImport({ projectId: project.id, actorId: senderId ?? null }, summary, () =>
    storeRun(project, run, { summary, senderId }),
  );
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
    await requireStillOpen(project.id);
    const localSource = await storeSource(project, given, summary);
    const { series, repository, size } = await chooseSeries(project.id, given);
    const whole = { ...given, repository };
    const storing = await beginRun(project, whole, series, senderId);
    const { record, branch } = storing;
    onRun?.(record.id);

    const [createdBefore, tally] = [summary.created, emptyTally()];
    await keepingOnDisk(async (keep) => {
      for (const [shard, run] of await inShards(whole, size, keep))
        await storeShard(storing, { projectId: project.id, run, localSource }, shard, summary, tally);
    });
    tellClosed(summary, whole, tally);
    await finishRun(record);
    await applyRules(project);

    await deleteUnusedLocalSource(project.id);
    if (summary.created - createdBefore >= BIG_RUN) await analyzeFindings();
    await enqueue("index", project.id);
    await enqueue("prepare", project.id);
    // The audit is drawn from the scope, which may have changed.
    if (branch === null) await enqueue("recompute", project.id);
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
  await saveRuleTitles(project.id, described.tool, new Map(storableDeep([...(run.ruleTitles ?? [])])));
  const startsBranch = !isDefault && !(await findPreviousRun(record));
  return { project, record, branch: isDefault ? null : name, startsBranch };
}
