import { inBatches } from "@/lib/collections";
import { findResults, listResultIds, type Series, type Shard } from "@/lib/db/runs/results";
import { isAboutOlderCode } from "@/lib/finding/revisions";
import type { Observation, Run } from "@/lib/finding/run";
import { type Traits, traitsOf } from "@/lib/matching/traits";
import { observationOf, observationsIn } from "./observations";

const BATCH = 500;

/** A stored finding, as it is on one branch. */
export type Earlier = Traits & {
  id: string;
  /** Null for the default branch. */
  branch: string | null;
  isReported: boolean;
  /** It has a ruling, or votes that count for its present code. */
  isJudged: boolean;
  /** `outdated` is a sighting of code that its finding no longer has. */
  shownBy: "row" | "sighting" | "outdated";
};

/** Returns `traitsOf`, but with one copy of each text that many results have. */
function sparingTraits(): (observation: Observation) => Traits {
  const texts = new Map<string | null, string | null>();
  return (observation) => {
    const traits = traitsOf(observation);
    for (const name of ["path", "rule", "commit", "checkout"] as const) {
      if (!texts.has(traits[name])) texts.set(traits[name], traits[name]);
      traits[name] = texts.get(traits[name]) ?? null;
    }
    return traits;
  };
}

/** In the order of `observationsIn`. With `enough`, it stops at about that many. */
export async function loadLater(run: Run, localSource: string | null, enough = Infinity): Promise<Traits[]> {
  const [traits, later] = [sparingTraits(), [] as Traits[]];
  for await (const batch of observationsIn(run, localSource)) {
    if (later.push(...batch.map(traits)) >= enough) break;
  }
  return later;
}

/** The findings of a series, and their sightings on a branch. */
export async function loadEarlier(
  series: Series,
  shard: Shard,
  branch: string | null,
  limit: number | null = null,
): Promise<Earlier[]> {
  const [traits, earlier] = [sparingTraits(), [] as Earlier[]];
  for (const ids of inBatches(await listResultIds(series, shard, limit), BATCH)) {
    for (const row of await findResults(ids, branch)) {
      for (const sighting of [undefined, ...row.sightings]) {
        const { branch, isReported, revision } = sighting ?? row;
        const shownBy = !sighting ? "row" : isAboutOlderCode(row, revision) ? "outdated" : "sighting";
        const isJudged = row.voteCount > 0 || row.ruling !== null;
        const facts = { id: row.id, branch, isReported, isJudged, shownBy } as const;
        earlier.push(Object.assign(traits(observationOf(row, sighting)), facts));
      }
    }
  }
  return earlier;
}
