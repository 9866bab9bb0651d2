// Whose votes count. Every query that depends on it is built from the parts here.
import { z } from "zod";
import type { ReviewerRecord } from "@/lib/consensus/model";
import { isAmong, prepared, queryRows, sql } from "@/lib/db/engine/sql";
import { ACCOUNT_KIND, ACCOUNT_KINDS } from "@/lib/db/people/account-kind";
import { VERDICTS } from "@/lib/finding/verdict";

/** Of the reviewer `r`, whose part in the project is `p`. The owner may have none. */
export const IS_EXPERT = sql`(r."isOwner" OR coalesce(p.role <> 'reviewer', false))`;

/** Each participant in each project, as `voter`. */
export const VOTERS = sql`(
  SELECT p."projectId", r.id, r.name, ${ACCOUNT_KIND} AS account, p.role, p.skill, r."hidesFromBoard",
    ${IS_EXPERT} AS "isExpert", NOT (p."isExcluded" OR r."isModel") AS counts
  FROM "Participant" p JOIN "Reviewer" r ON r.id = p."reviewerId") voter`;

export const voterRow = z.object({ name: z.string(), account: z.enum(ACCOUNT_KINDS), isExpert: z.boolean() });

/** Only `saveSkills` writes it. */
export const storedSkill = z.custom<ReviewerRecord>().nullable();

/** The vote `v` is neither withdrawn nor about older code. */
export const IS_CURRENT = sql`(v.verdict IS NOT NULL AND NOT v."isStale")`;

const OF_COUNTED_VOTERS = sql`
  "Vote" v JOIN ${VOTERS} ON voter."projectId" = v."projectId" AND voter.id = v."reviewerId" AND voter.counts`;

/** The votes `v` that count, each with its `voter`. */
export const COUNTED_VOTES = sql`${OF_COUNTED_VOTERS} AND ${IS_CURRENT}`;

/** The leaderboard also judges a first vote that was withdrawn later. */
export const COUNTED_OR_WITHDRAWN_VOTES = sql`${OF_COUNTED_VOTERS} AND (${IS_CURRENT} OR v.verdict IS NULL)`;

export const countedVote = voterRow.extend({
  findingId: z.string(),
  reviewerId: z.int(),
  verdict: z.enum(VERDICTS),
  changedAt: z.date(),
  reason: z.string().nullable(),
  line: z.int().nullable(),
  tags: z.array(z.string()),
  skill: storedSkill,
});
export type CountedVote = z.output<typeof countedVote>;

/** Oldest first. */
export const countedVotesOn = (findingIds: string[]): Promise<CountedVote[]> =>
  queryRows(
    countedVote,
    prepared(sql`
    SELECT v."findingId", v."reviewerId", v.verdict, v."changedAt", v.reason, v.line, v.tags,
      voter.name, voter.account, voter."isExpert", voter.skill
    FROM ${COUNTED_VOTES} WHERE v."findingId" ${isAmong(findingIds)} ORDER BY v."changedAt", v."reviewerId"`),
  );

const member = z.object({ id: z.int() });

/** The members whose votes make up the crowd. */
export async function crowdMemberIds(projectId: number): Promise<number[]> {
  const members = await queryRows(
    member,
    prepared(sql`
    SELECT id FROM ${VOTERS} WHERE "projectId" = ${projectId} AND counts AND role IS NOT NULL AND NOT "isExpert"`),
  );
  return members.map(({ id }) => id);
}
