// What imports decide is counted once for all viewers. What follows from votes is added for each.

import { z } from "zod";
import { reused } from "@/lib/db/engine/reuse";
import { queryRows, sql } from "@/lib/db/engine/sql";
import { hasManyFindings } from "@/lib/db/projects/size";
import { latestVoteBy } from "@/lib/db/votes/votes";
import {
  type FacetCounts,
  FILTER_NAMES,
  type FilterName,
  type Filters,
  usesFilter,
} from "@/lib/finding/filters";
import { type Counts, countFindings, MOST_VALUES } from "./counts";
import { matching, preparedIfUnfiltered, showsConsensus, type Viewer } from "./filters";
import { latestImport } from "./imports";
import { findingsOn } from "./on-branch";

/** What these match depends on what the viewer has seen. */
const PERSONAL: FilterName[] = ["status", "verdict", "label", "votedByMe", "reading", "cannotTell"];

/** What these match depends on the viewer's role, and can change with a draw. */
const FOR_EXPERTS: FilterName[] = ["audit", "auditRound", "auditPlaces", "alsoBy", "notBy"];

/** No account has this id, so it stands for a reviewer who has seen no results. */
const NEWCOMER = 0;

/** A small project's counts are current. A big one's may be some seconds old, but follow a reviewer's own votes. */
export async function facetCounts(filters: Filters, viewer: Viewer): Promise<Counts> {
  const { project, reviewerId, seesAll } = viewer;
  if (FOR_EXPERTS.some((name) => usesFilter(filters, name))) return countFindings(filters, viewer);
  const isBig = await hasManyFindings(project.id);
  const scope = [project.id, project.includesTests, project.includesVendored];
  const key = [scope, FILTER_NAMES.map((name) => [filters[name], filters[`not-${name}`]])];
  if (isBig && (seesAll || reviewerId === null))
    return reused([seesAll, key], () => countFindings(filters, viewer));
  if (seesAll || PERSONAL.some((name) => usesFilter(filters, name))) return countFindings(filters, viewer);

  const { total, counts } = await reused([key, isBig ? null : await latestImport(project.id)], () =>
    countFindings(filters, { ...viewer, reviewerId: NEWCOMER }),
  );
  const groupSeen = () => (reviewerId === null ? groupSettled : groupRevealed)(filters, viewer);
  const seen = await (isBig && reviewerId !== null
    ? reused([reviewerId, await latestVoteBy(reviewerId), key], groupSeen)
    : groupSeen());
  const voted = seen.reduce((sum, { isVoted, count }) => sum + (isVoted ? count : 0), 0);
  const labels = seen.flatMap(({ verdictLabels, count }) => verdictLabels.map((value) => ({ value, count })));
  return {
    total,
    counts: {
      ...counts,
      status: addUp(seen.map(({ status, count }) => ({ value: status, count }))),
      verdict: addUp(seen.map(({ verdict, count }) => ({ value: verdict, count }))),
      label: addUp([...counts.label, ...labels]),
      votedByMe: addUp([
        { value: "true", count: voted },
        { value: "false", count: total - voted },
      ]),
    },
  };
}

const group = z.object({
  status: z.string(),
  verdict: z.string().nullable(),
  verdictLabels: z.array(z.string()),
  isVoted: z.boolean(),
  count: z.int(),
});

const groupSettled = (filters: Filters, viewer: Viewer) =>
  queryRows(
    group,
    preparedIfUnfiltered(
      filters,
      sql`
    SELECT f.status, f.verdict, '{}'::text[] AS "verdictLabels", false AS "isVoted", count(*)::int
    FROM ${findingsOn(filters)} WHERE ${matching(filters, viewer)} AND ${showsConsensus(viewer)} GROUP BY 1, 2`,
    ),
  );

const groupRevealed = (filters: Filters, viewer: Viewer) =>
  queryRows(
    group,
    preparedIfUnfiltered(
      filters,
      sql`
    SELECT f.status, f.verdict, f."verdictLabels", seen."isVoted", count(*)::int
    FROM (
      SELECT id, bool_or("isVoted") AS "isVoted"
      FROM (
        SELECT "findingId", true FROM "Vote"
        WHERE "reviewerId" = ${viewer.reviewerId} AND "projectId" = ${viewer.project.id} AND verdict IS NOT NULL
          AND NOT "isProvisional"
        UNION ALL SELECT "findingId", false FROM "Visit"
        WHERE "reviewerId" = ${viewer.reviewerId} AND "revealedAt" IS NOT NULL) own (id, "isVoted")
      GROUP BY id
    ) seen JOIN ${findingsOn(filters)} USING (id)
    WHERE ${matching(filters, viewer)} GROUP BY 1, 2, 3, 4`,
    ),
  );

function addUp(parts: { value: string | null; count: number }[]): FacetCounts["status"] {
  const sums = new Map<string, number>();
  for (const { value, count } of parts)
    if (value !== null && count > 0) sums.set(value, (sums.get(value) ?? 0) + count);
  return [...sums]
    .map(([value, count]) => ({ value, count }))
    .sort((a, b) => b.count - a.count || a.value.localeCompare(b.value))
    .slice(0, MOST_VALUES);
}
