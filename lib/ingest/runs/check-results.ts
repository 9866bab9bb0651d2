import { AppError } from "@/lib/errors";
import type { Alert } from "@/lib/finding/alert";
import { digest } from "@/lib/finding/candidate";
import { requireAlertWithinLimits } from "@/lib/finding/limits";
import { traitsOf } from "@/lib/finding/match-results";
import { formatPlace } from "@/lib/finding/place";
import type { Run } from "@/lib/finding/run";
import { storableDeep } from "@/lib/finding/text";
import { goVersionAmong } from "@/lib/go/go-mod";
import { addFailure, type ImportSummary } from "@/lib/ingest/summary";

/** Makes a run's results ready to be matched and stored. One past a limit fails alone. */
export function checkResults(
  { tool, repository, commit, results, files = new Map() }: Run,
  summary: ImportSummary,
) {
  const refusedPaths = new Set<string | null>();
  const checked = results.flatMap(({ fingerprint, toolQuote, othersKey = null, goVersion, ...result }) => {
    try {
      requireAlertWithinLimits(result);
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      addFailure(summary, { item: formatPlace(result), reason: error.message });
      refusedPaths.add(result.path);
      return [];
    }
    const alert: Alert = storableDeep({ ...result, tool, repository, commit: result.commit ?? commit });
    const keys = {
      fingerprint: fingerprint ? digest(fingerprint) : null,
      quoteKey: toolQuote?.key ?? null,
      othersKey,
    };
    return {
      alert,
      ...keys,
      goVersion: storableDeep(goVersion === undefined ? goVersionAmong(files, result.path ?? "") : goVersion),
      hasSource: files.has(result.path ?? ""),
      traits: traitsOf(alert, keys),
    };
  });
  return { results: checked, refusedPaths };
}
