import { db } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import { Prisma } from "@/lib/db/generated/client";
import type { VoteRow } from "@/lib/db/votes/votes";

const { sql } = Prisma;

/** Votes `v` that changed here, on findings `f` that have an issue on their project's tracker `t`. */
const UNPUSHED = sql`"Tracker" t
  JOIN "Vote" v ON v."projectId" = t."projectId" AND v."isUnpushed"
  JOIN "Finding" f ON f.id = v."findingId" AND f.tracker = t.name AND f."issueState" IS DISTINCT FROM 'gone'`;

const isDue = () => sql`NOT t."isHeld" AND (v."pushAfter" IS NULL OR v."pushAfter" <= ${new Date()})`;
const inProject = (projectId?: number) =>
  projectId === undefined ? sql`true` : sql`t."projectId" = ${projectId}`;

export type DuePush = { findingId: string; projectId: number; tracker: string; number: number };

export async function nextDuePush(reviewerId: number): Promise<DuePush | undefined> {
  const [push] = await db().$queryRaw<DuePush[]>`
    SELECT v."findingId", v."projectId", f.tracker, f.number FROM ${UNPUSHED}
    WHERE v."reviewerId" = ${reviewerId} AND ${isDue()} ORDER BY v."changedAt" LIMIT 1`;
  return push;
}

export async function soonestRetry(reviewerId: number): Promise<Date | null> {
  const [row] = await db().$queryRaw<{ at: Date | null }[]>`
    SELECT min(v."pushAfter") AS at FROM ${UNPUSHED} WHERE v."reviewerId" = ${reviewerId} AND NOT t."isHeld"`;
  return row?.at ?? null;
}

export async function reviewersWithDuePushes(projectId?: number): Promise<number[]> {
  const rows = await db().$queryRaw<{ reviewerId: number }[]>`
    SELECT DISTINCT v."reviewerId" FROM ${UNPUSHED} WHERE ${isDue()} AND ${inProject(projectId)} ORDER BY 1`;
  return rows.map((row) => row.reviewerId);
}

export const summarizePushes = (projectId: number) =>
  db().$queryRaw<{ problem: string | null; name: string; count: number }[]>`
    SELECT v."pushProblem" AS problem, r.name, count(*)::int AS count
    FROM ${UNPUSHED} JOIN "Reviewer" r ON r.id = v."reviewerId"
    WHERE t."projectId" = ${projectId} GROUP BY 1, r.id ORDER BY 3 DESC`;

export async function postponePushes(
  where: { reviewerId: number; findingId?: string; projectId?: number },
  data: { pushProblem: string; pushAfter: Date },
): Promise<void> {
  await db().vote.updateMany({ where: { ...where, isUnpushed: true }, data });
}

export async function makePushesDue(where: { reviewerId: number } | { projectId: number }): Promise<number> {
  return (await db().vote.updateMany({ where: { ...where, isUnpushed: true }, data: { pushAfter: null } }))
    .count;
}

/** A new sign-in brings a new token, with which waiting votes may now get through. */
export async function retryPushesOf(reviewerId: number): Promise<void> {
  if ((await makePushesDue({ reviewerId })) > 0) await enqueue("push", reviewerId);
}

export async function updateSyncState(
  { findingId, reviewerId }: VoteRow,
  data: Partial<VoteRow>,
): Promise<void> {
  await db().vote.updateMany({ where: { findingId, reviewerId }, data });
}

/** GitHub held just this vote at `agreedAt`, so nothing is left to push. */
export const markAgreed = (vote: VoteRow, agreedAt: Date): Promise<void> =>
  updateSyncState(vote, {
    agreed: vote.verdict ? [vote.verdict] : [],
    agreedAt,
    isUnpushed: false,
    attempted: [],
    pushProblem: null,
  });
