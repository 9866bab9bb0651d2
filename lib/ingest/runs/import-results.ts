import type { Caller } from "@/lib/accounts/access";
import { inBatches } from "@/lib/collections";
import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import { withLease } from "@/lib/db/engine/leases";
import { analyzeFindings, lockImports } from "@/lib/db/findings/imports";
import type { Project } from "@/lib/db/projects/projects";
import { type EarlierResult, findEarlierResults, updateFindings } from "@/lib/db/runs/results";
import { deleteUnusedLocalSource } from "@/lib/db/source/local-sources";
import { matchResults, traitsOf } from "@/lib/finding/match-results";
import type { Run } from "@/lib/finding/run";
import type { SuppliedSource } from "@/lib/finding/supplied-source";
import { storable } from "@/lib/finding/text";
import { runsLease, storeSource } from "@/lib/ingest/source/store-source";
import { emptySummary, type ImportSummary } from "@/lib/ingest/summary";
import { type Target, targetProject } from "@/lib/ingest/target-project";
import { checkResults } from "./check-results";
import { chooseSeries } from "./choose-series";
import { createResults, updateResults } from "./store-results";

const BATCH = 200;
const BIG_RUN = 1_000;

type RunWithSource = Run & { source?: SuppliedSource };

/**
 * Imports one run of a tool. A result that an earlier run had keeps its finding and votes, which go stale only if
 * its code changed. A finding that the run leaves out is marked as no longer reported, until a run has it again.
 */
export async function importResults(
  caller: Caller,
  target: Target,
  run: RunWithSource,
  summary = emptySummary(),
): Promise<ImportSummary> {
  await storeRun(await targetProject(caller, target), run, summary);
  return summary;
}

/** Each batch commits alone, and findings are marked last, so an import can be cut off and repeated. */
export function storeRun(project: Project, run: RunWithSource, summary: ImportSummary): Promise<void> {
  return withLease(runsLease(project.id), async () => {
    const { series, earlier } = chooseSeries(run, await findEarlierResults(project.id, storable(run.tool)));
    const localSource = await storeSource(project, run.files ?? new Map(), run.source, summary);
    const { results, refusedPaths } = checkResults(run, summary);
    const wasLookedFor = ({ path }: EarlierResult) => !refusedPaths.has(path) && (run.covers?.(path) ?? true);
    // A finding in a file that the run passed over has not moved to another.
    const paths = new Set(results.map(({ alert }) => alert.path));
    const isInRun = (row: EarlierResult) => paths.has(row.path) || wasLookedFor(row);
    const matches = matchResults(
      earlier.filter(isInRun).map((row) => ({
        row,
        traits: traitsOf(
          { ...row, graphs: JSON.parse(row.graphs), locations: JSON.parse(row.locations) },
          row,
        ),
      })),
      results,
    );

    for (const batch of inBatches(results, BATCH)) {
      const incoming = batch.map((result) => ({
        ...result,
        series,
        localSource,
        known: matches.get(result)?.row,
      }));
      const { created, updated, unchanged } = await transaction(async () => {
        await lockImports(project.id);
        const fresh = incoming.filter(({ known }) => !known);
        return {
          created: await createResults(project, fresh),
          ...(await updateResults(project, incoming)),
        };
      });
      summary.created += created;
      summary.updated += updated;
      summary.unchanged += unchanged;
    }

    const kept = new Set([...matches.values()].map(({ row }) => row));
    const left = earlier.filter((row) => !kept.has(row));
    const gone = new Set(left.filter((row) => row.isReported && wasLookedFor(row)));
    const changed = left.filter((row) => gone.has(row) || row.series !== series);
    await updateFindings(
      project.id,
      changed.map((row) => ({ id: row.id, series, isReported: row.isReported && !gone.has(row) })),
    );
    if (gone.size > 0) summary.noLongerReported = (summary.noLongerReported ?? 0) + gone.size;

    await deleteUnusedLocalSource(project.id);
    if (results.length - matches.size >= BIG_RUN) await analyzeFindings();
    await enqueue("index", project.id);
    await enqueue("prepare", project.id);
    // The audit is drawn from the scope, which has changed.
    if (gone.size > 0) await enqueue("recompute", project.id);
  });
}
