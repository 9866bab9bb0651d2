import type { Caller } from "@/lib/accounts/access";
import { inBatches } from "@/lib/collections";
import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import { withLease } from "@/lib/db/engine/leases";
import { analyzeFindings, lockImports } from "@/lib/db/findings/imports";
import type { Project } from "@/lib/db/projects/projects";
import { type EarlierResult, findEarlierResults, updateFindings } from "@/lib/db/runs/results";
import { deleteUnusedLocalSource } from "@/lib/db/source/source-files";
import { AppError } from "@/lib/errors";
import type { Alert } from "@/lib/finding/alert";
import { digest } from "@/lib/finding/candidate";
import { requireAlertWithinLimits } from "@/lib/finding/limits";
import { matchResults, traitsOf } from "@/lib/finding/match-results";
import { formatPlace } from "@/lib/finding/place";
import type { Run } from "@/lib/finding/run";
import { storable, storableDeep } from "@/lib/finding/text";
import { addFailure, emptySummary, type ImportSummary } from "@/lib/ingest/summary";
import { type Target, targetProject } from "@/lib/ingest/target-project";
import { chooseSeries } from "./choose-series";
import { createResults, updateResults } from "./store-results";
import { storeSource } from "./store-source";

const BATCH = 200;
const BIG_RUN = 1_000;

/**
 * Imports one run of a tool. A result that an earlier run had keeps its finding and votes, which go stale only if
 * its code changed. A finding that the run leaves out is marked as no longer reported, until a run has it again.
 */
export async function importResults(
  caller: Caller,
  target: Target,
  run: Run,
  summary = emptySummary(),
): Promise<ImportSummary> {
  await storeRun(await targetProject(caller, target), run, summary);
  return summary;
}

/** Each batch commits alone, and findings are marked last, so an import can be cut off and repeated. */
export function storeRun(project: Project, run: Run, summary: ImportSummary): Promise<void> {
  return withLease(`results:${project.id}`, async () => {
    const { series, earlier } = chooseSeries(run, await findEarlierResults(project.id, storable(run.tool)));
    const localSource = await storeSource(project.id, run.files ?? new Map());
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
          row.fingerprint,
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
    await enqueue("prepare", project.id);
    // The audit is drawn from the scope, which has changed.
    if (gone.size > 0) await enqueue("recompute", project.id);
  });
}

/** A result past a limit fails alone. */
function checkResults({ tool, repository, commit, results, files }: Run, summary: ImportSummary) {
  const refusedPaths = new Set<string | null>();
  const checked = results.flatMap(({ fingerprint: given, goVersion = null, ...result }) => {
    try {
      requireAlertWithinLimits(result);
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      addFailure(summary, { item: formatPlace(result), reason: error.message });
      refusedPaths.add(result.path);
      return [];
    }
    const alert: Alert = storableDeep({ ...result, tool, repository, commit: result.commit ?? commit });
    const fingerprint = given ? digest(given) : null;
    const hasSource = files?.has(result.path ?? "") ?? false;
    return {
      alert,
      fingerprint,
      goVersion: storableDeep(goVersion),
      hasSource,
      traits: traitsOf(alert, fingerprint),
    };
  });
  return { results: checked, refusedPaths };
}
