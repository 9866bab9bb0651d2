import { insertion } from "@/lib/db/engine/bulk";
import { db } from "@/lib/db/engine/client";
import { prepared } from "@/lib/db/engine/prepared";
import type { Prisma, Vote } from "@/lib/db/generated/client";
import type { Verdict } from "@/lib/finding/verdict";

export type VoteRow = Vote;

export async function findVote(findingId: string, reviewerId: number): Promise<VoteRow | null> {
  // The driver reads a list of an enum only as a list of text.
  const [vote] = await prepared<VoteRow>`
    SELECT "findingId", "reviewerId", "projectId", verdict, reason, line, origin, "changedAt", "isStale",
      "firstVerdict", "firstAt", "firstWasBlind", agreed::text[], "agreedAt", "isUnpushed", attempted::text[],
      "attemptedAt", "pushProblem", "pushAfter"
    FROM "Vote" WHERE "findingId" = ${findingId} AND "reviewerId" = ${reviewerId}`;
  return vote ?? null;
}

export const findVotesOn = (findingIds: string[]) =>
  db().vote.findMany({
    where: { findingId: { in: findingIds } },
    include: { reviewer: { select: { githubId: true, isDeleted: true } } },
  });

/** Whoever votes becomes a participant in the project. */
export async function saveVotes(votes: VoteRow[], history: Prisma.VoteEventCreateManyInput[]): Promise<void> {
  await prepared`
    WITH votes AS (${insertion("Vote", votes, ["findingId", "reviewerId"])} RETURNING "projectId", "reviewerId"),
      history AS (${insertion("VoteEvent", history)})
    INSERT INTO "Participant" ("projectId", "reviewerId") SELECT * FROM votes ON CONFLICT DO NOTHING`;
}

export async function latestVoteBy(reviewerId: number): Promise<Date | null> {
  const [row] = await prepared<{ at: Date | null }>`
    SELECT max("createdAt") AS at FROM "VoteEvent" WHERE "reviewerId" = ${reviewerId}`;
  return row?.at ?? null;
}

export async function countVotesBy(projectId: number, reviewerId: number): Promise<number> {
  const [row] = await prepared<{ count: number }>`
    SELECT count(*)::int FROM "Vote"
    WHERE "reviewerId" = ${reviewerId} AND "projectId" = ${projectId} AND verdict IS NOT NULL`;
  return row?.count ?? 0;
}

export const listDisagreements = (projectId: number, reviewerId: number) =>
  db().$queryRaw<
    { id: string; path: string | null; startLine: number | null; own: Verdict; experts: Verdict }[]
  >`
    SELECT f.id, f.path, f."startLine", v.verdict AS own, f.verdict AS experts
    FROM "Vote" v JOIN "Finding" f ON f.id = v."findingId"
    WHERE v."reviewerId" = ${reviewerId} AND v."projectId" = ${projectId} AND NOT v."isStale"
      AND f.status = 'expert' AND f.verdict <> v.verdict
    ORDER BY v."changedAt" DESC LIMIT 200`;
