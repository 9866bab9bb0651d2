import type { Shard } from "@/lib/db/runs/results";
import { formatPlace } from "@/lib/finding/place";
import { addFailure, type ImportSummary } from "@/lib/ingest/summary";
import type { Traits } from "@/lib/matching/traits";
import { closeResults } from "./close-results";
import type { NewCode } from "./follow-code";
import { withKnownPaths } from "./known-paths";
import { loadEarlier, loadLater } from "./load-traits";
import { matchRun } from "./match-run";
import { observationsIn } from "./observations";
import { type Storing, storeResults } from "./store-results";
import type { Tally } from "./tell-closed";

/** Matches the results with the earlier findings, stores them, and closes the findings that are left. */
export async function storeShard(
  storing: Storing,
  given: NewCode,
  shard: Shard,
  summary: ImportSummary,
  tally: Tally,
) {
  const { localSource } = given;
  const earlier = await loadEarlier(storing.record, shard, storing.branch);
  const later = earlier.length > 0 ? await loadLater(given.run, localSource) : [];
  const run = localSource ? given.run : withKnownPaths(given.run, earlier, later);
  const found = await matchRun({ ...given, run }, storing, earlier, later);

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
  tally.compared += found.baseline.length;
  tally.spared += left.length - gone.length;
  for (const { earlier, isFixed } of await closeResults(storing, run, gone, found))
    tally[earlier.branch === storing.branch ? "own" : "inherited"][isFixed ? "fixed" : "dropped"]++;
}
