import { z } from "zod";
import { countIf, queryRow, sql } from "@/lib/db/engine/sql";
import { IS_CURRENT } from "@/lib/db/votes/counted";
import type { Filters } from "@/lib/finding/filters";
import { inAudit } from "./audit";
import { matching, type Viewer } from "./filters";
import { findingsOn } from "./on-branch";
import {
  CANNOT_COUNT,
  HAS_NO_RULE,
  hasStaleVoteBy,
  IS_OPEN_TO_EXPERTS,
  isDrawOpenTo,
  isSkippedSinceVoteBy,
  NEEDS_CROWD,
  NEEDS_EXPERT,
} from "./queue-conditions";
import { isReviewable } from "./scope";
import { HAS_EXPERTS_WORD } from "./statuses";

/**
 * How many findings the tiers would serve the viewer, and how many more from outside the scope. It reads the findings
 * once, where asking each tier would read them for each.
 */
export function countServable(filters: Filters, viewer: Viewer) {
  const { project, reviewerId, isExpert } = viewer;
  const isDone = sql`f.id IN (
    SELECT "findingId" FROM "Vote" v WHERE v."reviewerId" = ${reviewerId} AND ${IS_CURRENT}
    UNION ALL SELECT "findingId" FROM "Visit" WHERE "reviewerId" = ${reviewerId} AND "skippedAt" IS NOT NULL)`;
  const isDrawn = isExpert ? sql`NOT ${HAS_EXPERTS_WORD} AND ${inAudit(project)}` : sql`false`;
  const needsAnyone = sql`${HAS_NO_RULE} AND (f.status = 'unreviewed' OR ${NEEDS_CROWD})`;
  const needsExpert = isExpert ? sql`${IS_OPEN_TO_EXPERTS} AND ${NEEDS_EXPERT}` : sql`false`;
  const isUnconfirmed = sql`${HAS_NO_RULE} AND ${hasStaleVoteBy(reviewerId)} AND NOT ${isSkippedSinceVoteBy(reviewerId)}`;
  const isInScope = sql`(${isReviewable(project)} OR (${isDrawOpenTo(filters) ? isDrawn : sql`false`}))`;
  return queryRow(
    z.object({ inScope: z.int(), outOfScope: z.int() }),
    sql`
    SELECT ${countIf(isInScope)} AS "inScope", ${countIf(sql`NOT ${isInScope}`)} AS "outOfScope"
    FROM ${findingsOn(filters)}
    WHERE ${matching(filters, viewer)} AND NOT ${CANNOT_COUNT}
      AND (((${needsAnyone} OR ${needsExpert} OR ${isDrawn}) AND NOT ${isDone}) OR ${isUnconfirmed})`,
  );
}
