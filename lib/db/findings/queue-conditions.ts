import { MAX_VOTES } from "@/lib/consensus/queue";
import { raw, type Sql, sql } from "@/lib/db/engine/sql";
import { EVERY_BRANCH, type Filters } from "@/lib/finding/filters";
import { hasOlderCode } from "./on-branch";

/** As a join it would be worked out for every finding. The offset keeps it a test that stops at the first to pass. */
export const exists = (rows: Sql) => sql`EXISTS (SELECT FROM ${rows} OFFSET 0)`;

/** A vote on the code that this branch has would be stale from the start. */
export const CANNOT_COUNT = raw(hasOlderCode("f"));

export const HAS_NO_RULE = sql`f."standingRuleId" IS NULL`;
export const NEEDS_CROWD = sql`f.status IN ('open', 'contested') AND f."voteCount" < ${MAX_VOTES}`;
export const NEEDS_EXPERT = sql`f.status IN ('contested', 'disputed')`;

/** Experts who disagree have outranked any rule, so they are still to be heard. */
export const IS_OPEN_TO_EXPERTS = sql`(${HAS_NO_RULE} OR f.status = 'disputed')`;

export const hasStaleVoteBy = (reviewerId: number | null) =>
  sql`f.id IN (SELECT "findingId" FROM "Vote" WHERE "reviewerId" = ${reviewerId} AND "isStale")`;

export const isSkippedSinceVoteBy = (reviewerId: number | null) =>
  exists(sql`"Visit" s JOIN "Vote" v USING ("findingId", "reviewerId")
    WHERE "findingId" = f.id AND "reviewerId" = ${reviewerId} AND s."skippedAt" > v."changedAt"`);

export const isAnyBranch = ({ branch = EVERY_BRANCH, run }: Filters): boolean =>
  branch === EVERY_BRANCH && run === undefined;

/** What was drawn is served even if it is out of scope by now, unless one branch is asked for. */
export const isDrawOpenTo = (filters: Filters): boolean =>
  filters.branch === undefined || isAnyBranch(filters);
