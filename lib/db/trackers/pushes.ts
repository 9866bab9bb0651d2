import { db } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import type { Prisma } from "@/lib/db/generated/client";
import type { VoteRow } from "@/lib/db/votes/votes";

/** Votes that changed here, on findings that have an issue on their project's tracker. */
async function unpushedOn(which: Prisma.TrackerWhereInput): Promise<Prisma.VoteWhereInput> {
  const trackers = await db().tracker.findMany({ where: which, select: { projectId: true, name: true } });
  const isThere = [{ issueState: null }, { issueState: { not: "gone" } }];
  return {
    isUnpushed: true,
    OR: trackers.map(({ projectId, name }) => ({ projectId, finding: { tracker: name, OR: isThere } })),
  };
}

const MAY_BE_WRITTEN = { isHeld: false, project: { archivedAt: null } };

const due = async (projectId?: number): Promise<Prisma.VoteWhereInput> => ({
  ...(await unpushedOn({ projectId, ...MAY_BE_WRITTEN })),
  AND: { OR: [{ pushAfter: null }, { pushAfter: { lte: new Date() } }] },
});

export type DuePush = { findingId: string; projectId: number; tracker: string; number: number };

export async function nextDuePush(reviewerId: number): Promise<DuePush | null> {
  const vote = await db().vote.findFirst({
    where: { reviewerId, ...(await due()) },
    select: { findingId: true, projectId: true, finding: { select: { tracker: true, number: true } } },
    orderBy: { changedAt: "asc" },
  });
  if (!vote) return null;
  const { findingId, projectId, finding } = vote;
  return { findingId, projectId, tracker: finding.tracker ?? "", number: finding.number ?? 0 };
}

export async function soonestRetry(reviewerId: number): Promise<Date | null> {
  const where = { reviewerId, ...(await unpushedOn(MAY_BE_WRITTEN)) };
  return (await db().vote.aggregate({ where, _min: { pushAfter: true } }))._min.pushAfter;
}

export async function reviewersWithDuePushes(projectId?: number): Promise<number[]> {
  const groups = await db().vote.groupBy({
    by: "reviewerId",
    where: await due(projectId),
    orderBy: { reviewerId: "asc" },
  });
  return groups.map(({ reviewerId }) => reviewerId);
}

/** How many votes wait, for each reviewer and cause, the most first. */
export async function summarizePushes(projectId: number) {
  const groups = await db().vote.groupBy({
    by: ["pushProblem", "reviewerId"],
    where: await unpushedOn({ projectId }),
    _count: true,
    orderBy: { _count: { reviewerId: "desc" } },
  });
  const reviewers = await db().reviewer.findMany({
    where: { id: { in: groups.map(({ reviewerId }) => reviewerId) } },
  });
  const names = new Map(reviewers.map(({ id, name }) => [id, name]));
  return groups.map(({ pushProblem, reviewerId, _count }) => ({
    problem: pushProblem,
    name: names.get(reviewerId) ?? "",
    count: _count,
  }));
}

/** One reviewer's votes that are on their way, by what holds them up. Each group names one of its findings. */
export async function summarizeOwnPushes(reviewerId: number) {
  const groups = await db().vote.groupBy({
    by: ["pushProblem", "projectId"],
    where: { reviewerId, ...(await unpushedOn(MAY_BE_WRITTEN)) },
    _count: true,
    _min: { findingId: true },
    orderBy: [{ projectId: "asc" }, { pushProblem: "asc" }],
  });
  return groups.map(({ pushProblem, projectId, _count, _min }) => ({
    problem: pushProblem,
    projectId,
    count: _count,
    findingId: _min.findingId ?? "",
  }));
}

export async function postponePushes(
  where: { reviewerId: number; findingId?: string; projectId?: number },
  data: { pushProblem: string; pushAfter: Date },
): Promise<void> {
  await db().vote.updateMany({ where: { ...where, isUnpushed: true }, data });
}

export async function makePushesDue(projectId: number): Promise<void> {
  await db().vote.updateMany({ where: { projectId, isUnpushed: true }, data: { pushAfter: null } });
}

/** For when the reviewer has mended something, as a new sign-in does. What held their votes up may no longer be true. */
export async function retryPushesOf(reviewerId: number): Promise<void> {
  const { count } = await db().vote.updateMany({
    where: { reviewerId, isUnpushed: true },
    data: { pushAfter: null, pushProblem: null },
  });
  if (count > 0) await enqueue("push", reviewerId);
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

/** The finding has a new issue, whose lack of reactions withdraws nothing. Votes that were cast here are sent again. */
export async function forgetReactions(findingId: string): Promise<void> {
  await db().vote.updateMany({ where: { findingId }, data: { agreed: [], attempted: [] } });
  await db().vote.updateMany({
    where: {
      findingId,
      origin: "here",
      verdict: { not: null },
      reviewer: { githubId: { not: null }, isDeleted: false },
    },
    data: { isUnpushed: true, pushProblem: null, pushAfter: null },
  });
}

/** A local account's votes have never been sent. */
export async function markVotesUnpushed(reviewerId: number): Promise<void> {
  await db().vote.updateMany({ where: { reviewerId, verdict: { not: null } }, data: { isUnpushed: true } });
}
