import { transaction } from "@/lib/db/engine/client";
import { lockImports } from "@/lib/db/findings/imports";
import type { Project } from "@/lib/db/projects/projects";
import { insertOccurrences, type Occurrence, type RunRow } from "@/lib/db/runs/record-run";
import { findResults, type Sighting, type StoredResult, saveSightings } from "@/lib/db/runs/results";
import type { Observation } from "@/lib/finding/run";
import type { Match } from "@/lib/matching/pairing";
import { codeDiffers, withKnownSource } from "./compare-result";
import type { Earlier } from "./load-traits";
import { observationOf, REPORTED, sightingOf } from "./observations";
import { createResults, type Update, updateResults } from "./update-results";

/** A run that is being stored. */
export type Storing = {
  project: Project;
  record: RunRow;
  /** Null for the default branch. */
  branch: string | null;
  /** The first run of another branch is compared with the default branch. */
  startsBranch: boolean;
};

type Incoming = { result: Observation; match: Match<Earlier> | undefined };

/** Stores a batch of results in one transaction. `kept` are the ids of the earlier findings that the run still has. */
export const storeResults = (storing: Storing, batch: Incoming[]) =>
  transaction(async () => {
    const { project, record, branch } = storing;
    await lockImports(project.id);
    const ids = batch.flatMap(({ match }) => match?.earlier.id ?? []);
    const rows = new Map((ids.length > 0 ? await findResults(ids, branch) : []).map((row) => [row.id, row]));
    const facts = { ...REPORTED, branch, category: record.category };
    const fresh: Observation[] = [];
    const updates: Update[] = [];
    const sightings: Sighting[] = [];
    const occurrences: Occurrence[] = [];

    for (const { result, match } of batch) {
      const row = match && rows.get(match.earlier.id);
      const known = row && observationOf(row, match.earlier.shownBy === "row" ? undefined : row.sightings[0]);
      const observation = known && match.isSure ? withKnownSource(known, result) : result;
      const isEdited = !known || !match.isSure || codeDiffers(known, observation);
      const isShared = branch !== null && row?.branch !== branch;
      // A branch never edits a finding that it shares.
      if (!row || (isShared && isEdited)) {
        fresh.push(result);
        continue;
      }
      occurrences.push({ runId: record.id, findingId: row.id, ...newsOf(row, storing) });
      if (isShared) {
        const sighting = sightingOf(row, branch, observation, REPORTED);
        if (!isStored(sighting, row)) sightings.push(sighting);
        continue;
      }
      updates.push({ row, observation, isEdited, facts });
      // It has been merged, and the branch that it came from still has it.
      if (row.branch !== null && branch === null)
        sightings.push(sightingOf(row, row.branch, observationOf(row), row));
    }

    const created = await createResults(project, record.series, fresh, facts);
    const updated = await updateResults(project, updates);
    await saveSightings(sightings);
    await insertOccurrences([
      ...occurrences,
      ...created.map((findingId) => ({ runId: record.id, findingId, change: "new" as const, isNew: true })),
    ]);
    const kept = occurrences.map(({ findingId }) => findingId);
    return { created: created.length, updated, unchanged: kept.length - updated, kept };
  });

const isStored = ({ observation, revision }: Sighting, { sightings: [stored] }: StoredResult): boolean =>
  stored?.observation === observation && stored.revision === revision && stored.isReported;

function newsOf(row: StoredResult, { branch, startsBranch }: Storing): Pick<Occurrence, "change" | "isNew"> {
  const onDefault = row.branch === null ? row : undefined;
  const before = (row.branch === branch ? row : row.sightings[0]) ?? (startsBranch ? onDefault : undefined);
  const change = !before ? "new" : before.isReported ? "same" : "returned";
  return { change, isNew: !onDefault?.isReported };
}
