import type { ReviewerRecord } from "@/lib/consensus/model";
import type { Consensus } from "@/lib/consensus/status";
import { updateRows } from "@/lib/db/engine/bulk";
import { db } from "@/lib/db/engine/client";
import { isAmong, prepared } from "@/lib/db/engine/prepared";
import { Prisma } from "@/lib/db/generated/client";
import { ACCOUNT_KIND, type AccountKind } from "@/lib/db/people/account-kind";
import type { Verdict } from "@/lib/finding/verdict";

/** What is stored on a finding from its votes. */
export type DerivedStatus = Consensus & { voteCount: number; priority: number; settledAt: Date | null };

export type LockedFinding = DerivedStatus & {
  id: string;
  revision: number;
  ruling: Verdict | null;
  voteVersion: number;
};

/** Changes to one finding's votes take turns, so that each status sees all of them. */
export const lockFindings = (ids: string[]) =>
  prepared<LockedFinding>`
    SELECT id, revision, ruling, "voteVersion", status, verdict, confidence, "voteCount", priority, "settledAt"
    FROM "Finding" WHERE id ${isAmong(ids)} ORDER BY id FOR NO KEY UPDATE`;

export type CountedVote = {
  findingId: string;
  reviewerId: number;
  verdict: Verdict;
  isExpert: boolean;
  changedAt: Date;
};

export type DescribedVote = CountedVote & {
  name: string;
  account: AccountKind;
  reason: string | null;
  line: number | null;
  skill: ReviewerRecord | null;
};

export const VOTES_OF_PARTICIPANTS = Prisma.sql`
  "Vote" v
  JOIN "Reviewer" r ON r.id = v."reviewerId"
  JOIN "Participant" p ON p."projectId" = v."projectId" AND p."reviewerId" = v."reviewerId"
    AND NOT p."isExcluded" AND NOT v."isStale"`;

export const IS_EXPERT = Prisma.sql`(r."isOwner" OR coalesce(p.role <> 'reviewer', false))`;

/** The votes that count, oldest first: not withdrawn, not on older code, and not from someone excluded. */
export const countedVotesOn = (findingIds: string[]) =>
  prepared<DescribedVote>`
    SELECT v."findingId", v."reviewerId", v.verdict, ${IS_EXPERT} AS "isExpert", v."changedAt", r.name,
      ${ACCOUNT_KIND} AS account, v.reason, v.line, p.skill
    FROM ${VOTES_OF_PARTICIPANTS}
    WHERE v."findingId" ${isAmong(findingIds)} AND v.verdict IS NOT NULL ORDER BY v."changedAt", v."reviewerId"`;

export const saveStatuses = (
  statuses: (DerivedStatus & { id: string; voteVersion: number })[],
): Promise<void> => updateRows("Finding", statuses, ["id"]);

/** Leaves alone a finding whose votes have changed since `voteVersion`: that change wrote a newer status. */
export const saveStatusesIfCurrent = (
  statuses: (DerivedStatus & { id: string; voteVersion: number })[],
): Promise<void> => updateRows("Finding", statuses, ["id", "voteVersion"]);

export async function saveSkills(projectId: number, records: ReviewerRecord[]): Promise<void> {
  await db().participant.updateMany({ where: { projectId }, data: { skill: Prisma.DbNull } });
  const rows = records.map((skill) => ({ projectId, reviewerId: Number(skill.reviewer), skill }));
  await updateRows("Participant", rows, ["projectId", "reviewerId"]);
}
