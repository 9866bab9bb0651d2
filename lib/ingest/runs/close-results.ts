import { inBatches } from "@/lib/collections";
import { transaction } from "@/lib/db/engine/client";
import { lockImports } from "@/lib/db/findings/imports";
import { insertOccurrences } from "@/lib/db/runs/record-run";
import { deleteSightings, findResults, saveSightings, updateFindings } from "@/lib/db/runs/results";
import { type Alert, flaggedCode, withoutWhitespace } from "@/lib/finding/alert";
import { type Run, readFiles } from "@/lib/finding/run";
import type { Earlier } from "./load-traits";
import type { RunMatches } from "./match-run";
import { observationOf, sightingOf } from "./observations";
import type { Storing } from "./store-results";

const BATCH = 200;

type Closed = { earlier: Earlier; isFixed: boolean };

/** Marks the findings that a run left out. One is fixed if its flagged code is changed or gone. */
export async function closeResults(
  storing: Storing,
  run: Run,
  left: Earlier[],
  found: RunMatches,
): Promise<Closed[]> {
  const { project, record, branch } = storing;
  const closed: Closed[] = [];
  for (const batch of inBatches(left, BATCH)) {
    const byId = new Map(batch.map((earlier) => [earlier.id, earlier]));
    const rows = await findResults([...byId.keys()], branch);
    const unfollowed = batch.filter((earlier) => !found.leads.has(earlier) && earlier.code !== null);
    const texts = await readFiles(run, [...new Set(unfollowed.flatMap(({ path }) => path ?? []))]);
    const all = rows.map((row) => {
      const earlier = byId.get(row.id) as Earlier;
      const [sighting] = earlier.shownBy === "row" ? [] : row.sightings;
      const observation = observationOf(row, sighting);
      const isIntact = found.leads.get(earlier)?.isIntact ?? mayBeIn(texts, observation.alert);
      const isReplaced = found.replaced.has(row.id);
      const isFixed = !isIntact && !isReplaced;
      const fix = isFixed ? { fixedAt: record.createdAt, fixedCommit: record.commit } : NO_FIX;
      const seen = { id: row.id, revision: (sighting ?? row).revision };
      return {
        earlier,
        seen,
        observation,
        isFixed,
        isReplaced,
        isOwn: row.branch === branch,
        standing: { isReported: false, ...fix },
      };
    });
    // A branch that edits a shared finding has not lost it, but has one of its own in its place.
    const ended = all.filter(({ isOwn, isReplaced }) => isOwn || !isReplaced);
    await transaction(async () => {
      await lockImports(project.id);
      await updateFindings(
        project.id,
        ended.filter(({ isOwn }) => isOwn).map(({ seen, standing }) => ({ id: seen.id, ...standing })),
      );
      if (branch !== null) {
        const shared = ended.filter(({ isOwn }) => !isOwn);
        await deleteSightings([...byId.keys()], branch);
        await saveSightings(
          shared.map(({ seen, observation, standing }) => sightingOf(seen, branch, observation, standing)),
        );
      }
      await insertOccurrences(
        ended.map(({ seen, isFixed }) => ({
          runId: record.id,
          findingId: seen.id,
          change: isFixed ? "fixed" : "dropped",
          isNew: false,
        })),
      );
    });
    closed.push(...ended.map(({ earlier, isFixed }) => ({ earlier, isFixed })));
  }
  return closed;
}

const NO_FIX = { fixedAt: null, fixedCommit: null };

/** For a finding that has only its tool's quote. */
function mayBeIn(texts: Map<string, string>, alert: Alert): boolean {
  const text = texts.get(alert.path ?? "");
  return text === undefined || withoutWhitespace(text).includes(withoutWhitespace(flaggedCode(alert)));
}
