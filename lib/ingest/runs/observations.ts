// What a run says of a finding, on its way from the run and from the database.
import { setImmediate } from "node:timers/promises";
import { inWeighedBatches } from "@/lib/collections";
import type { Sighting, StoredResult } from "@/lib/db/runs/results";
import { AppError } from "@/lib/errors";
import { type Alert, alertFields } from "@/lib/finding/alert";
import { digest } from "@/lib/finding/candidate";
import { goModsAbove, isGo } from "@/lib/finding/language";
import { requireAlertWithinLimits } from "@/lib/finding/limits";
import { namesFile, type Observation, type Run, type RunResult, readFiles } from "@/lib/finding/run";
import { storableDeep } from "@/lib/finding/text";
import { goVersionAmong } from "@/lib/go/go-mod";

/** On embedded Postgres, a vote waits while a batch is stored. */
const BATCH = { items: 200, weight: 1_000_000 };
const WEIGHT_OF_A_PLACE = 200;

export function weightOf({
  snippet,
  message,
  ruleHelp,
  ruleHelpMarkdown,
  graphs,
  locations = [],
}: RunResult): number {
  const places = graphs.reduce((sum, { nodes }) => sum + nodes.length, locations.length);
  const texts = [snippet, message, ruleHelp, ruleHelpMarkdown];
  return texts.reduce((sum, text) => sum + (text?.length ?? 0), places * WEIGHT_OF_A_PLACE);
}

/** A run's results, ready to be matched and stored. One past a limit is left out, and `onRefusal` is told. */
export async function* observationsIn(
  run: Run,
  localSource: string | null,
  onRefusal?: (result: RunResult, reason: string) => void,
): AsyncGenerator<Observation[]> {
  for (const batch of inWeighedBatches(run.results, weightOf, BATCH)) {
    const goFiles = await readGoFiles(run, batch);
    yield batch.flatMap((result) => {
      try {
        requireAlertWithinLimits(result);
      } catch (error) {
        if (!(error instanceof AppError)) throw error;
        onRefusal?.(result, error.message);
        return [];
      }
      return observed(run, result, localSource, goFiles);
    });
    // Timers must run meanwhile, to renew the lease.
    await setImmediate();
  }
}

/** Those that tell the Go version of the results that do not give it. */
function readGoFiles(run: Run, results: RunResult[]): Promise<Map<string, string>> {
  const paths = results.flatMap(({ path, goVersion }) =>
    path && isGo(path) && goVersion === undefined ? [path, ...goModsAbove(path)] : [],
  );
  return readFiles(
    run,
    [...new Set(paths)].filter((path) => namesFile(run, path)),
  );
}

function observed(
  run: Run,
  result: RunResult,
  localSource: string | null,
  goFiles: Map<string, string>,
): Observation {
  const { fingerprint, toolFingerprints = null, toolQuote, othersKey = null, goVersion, ...said } = result;
  const { tool, repository, commit } = run;
  return storableDeep({
    alert: { ...said, tool, repository, commit: result.commit ?? commit },
    fingerprint: fingerprint ? digest(fingerprint) : null,
    toolFingerprints,
    quoteKey: toolQuote?.key ?? null,
    othersKey,
    goVersion: goVersion === undefined ? goVersionAmong(goFiles, result.path ?? "") : goVersion,
    localSource,
    hasSource: namesFile(run, result.path),
  });
}

export const withoutHelp = (alert: Alert): Alert => ({
  ...alert,
  ruleHelp: undefined,
  ruleHelpMarkdown: undefined,
});

/** The finding as its row shows it, or else as the sighting does. Neither has the rule's help. */
export function observationOf(row: StoredResult, sighting?: Sighting): Observation {
  if (sighting) return JSON.parse(sighting.observation);
  const { fingerprint, quoteKey, othersKey, goVersion, localSource, hasSource } = row;
  return {
    alert: { ...alertFields(row), graphs: JSON.parse(row.graphs), locations: JSON.parse(row.locations) },
    fingerprint,
    toolFingerprints: JSON.parse(row.toolFingerprints ?? "null"),
    quoteKey,
    othersKey,
    goVersion,
    localSource,
    hasSource,
  };
}

export type Standing = Pick<Sighting, "isReported" | "fixedAt" | "fixedCommit">;

export const REPORTED: Standing = { isReported: true, fixedAt: null, fixedCommit: null };

export const sightingOf = (
  { id, revision }: Pick<StoredResult, "id" | "revision">,
  branch: string,
  observation: Observation,
  { isReported, fixedAt, fixedCommit }: Standing,
): Sighting => ({
  findingId: id,
  branch,
  revision,
  isReported,
  fixedAt,
  fixedCommit,
  localSource: observation.localSource,
  observation: JSON.stringify({ ...observation, alert: withoutHelp(observation.alert) }),
});
