// Both sides of a match are in memory at once, so a huge run is matched and stored a part at a time.
import { setImmediate } from "node:timers/promises";
import { groupBy, inWeighedBatches } from "@/lib/collections";
import { type Shard, shardOf } from "@/lib/db/runs/results";
import type { Run, RunResult } from "@/lib/finding/run";
import { storable } from "@/lib/finding/text";
import { chained, type Keep } from "@/lib/formats/kept";
import { weightOf } from "./observations";

export const MOST_AT_ONCE = 30_000;
const SORTED_AT_ONCE = { items: 5_000, weight: 8_000_000 };

export const WHOLE: Shard = { index: 0, of: 1 };

/** `size` is the number of results or of findings, whichever is greater. */
export async function inShards(run: Run, size: number, keep: Keep): Promise<[Shard, Run][]> {
  const of = Math.ceil(size / MOST_AT_ONCE);
  if (of <= 1) return [[WHOLE, run]];

  const parts = Array.from({ length: of }, (): (() => RunResult[])[] => []);
  for (const batch of inWeighedBatches(run.results, weightOf, SORTED_AT_ONCE)) {
    for (const [index, results] of groupBy(batch, ({ path }) => shardOf(path && storable(path), of)))
      parts[index]?.push(keep(results));
    await setImmediate();
  }
  return parts.map((batches, index) => [
    { index, of },
    { ...run, results: chained(batches) },
  ]);
}
