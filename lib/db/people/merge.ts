import { db } from "@/lib/db/engine/client";
import { execute, sql } from "@/lib/db/engine/sql";
import type { Reviewer } from "./reviewers";

/** Until the transaction ends, nothing new can refer to them. */
export async function lockReviewers(ids: number[]): Promise<Reviewer[]> {
  await execute(sql`SELECT FROM "Reviewer" WHERE id = ANY(${ids}::int[]) ORDER BY id FOR UPDATE`);
  return db().reviewer.findMany({ where: { id: { in: ids } } });
}

/** The votes of either reviewer, on the findings where both have one. */
export const findDoubleVotes = (oneId: number, otherId: number) =>
  db().vote.findMany({
    where: {
      reviewerId: { in: [oneId, otherId] },
      finding: { AND: [oneId, otherId].map((reviewerId) => ({ votes: { some: { reviewerId } } })) },
    },
  });

/**
 * In a transaction, gives the local account all that the GitHub account has and is, and deletes that one. Where both
 * have voted, the local account's row stays. The local id is kept, so its open tabs and its tokens go on working.
 * Returns the projects in which it now has a part.
 */
export async function mergeReviewers(local: Reviewer, github: Reviewer): Promise<number[]> {
  await moveVotes(local.id, github.id);
  const projectIds = await mergeParticipants(local.id, github.id);
  const move = { where: { reviewerId: github.id }, data: { reviewerId: local.id } };
  await db().voteEvent.updateMany(move);
  await db().apiToken.updateMany(move);
  await db().change.updateMany({ where: { actorId: github.id }, data: { actorId: local.id } });
  await db().change.updateMany({ where: { memberId: github.id }, data: { memberId: local.id } });
  await db().run.updateMany({ where: { senderId: github.id }, data: { senderId: local.id } });
  await db().import.updateMany({ where: { senderId: github.id }, data: { senderId: local.id } });
  await moveWritings(local.id, github.id);
  await db().invitation.updateMany({ where: { makerId: github.id }, data: { makerId: local.id } });
  await db().tokenBudget.updateMany({
    where: { holder: String(github.id) },
    data: { holder: String(local.id) },
  });
  await db().reviewer.delete({ where: { id: github.id } });
  await db().reviewer.update({
    where: { id: local.id },
    data: {
      name: github.name,
      githubId: github.githubId,
      userId: github.userId,
      // The owner's account is found by its local name.
      localName: github.isOwner ? github.localName : local.localName,
      isOwner: local.isOwner || github.isOwner,
      hidesFromBoard: local.hidesFromBoard || github.hidesFromBoard,
      siteRole: local.siteRole ?? github.siteRole,
    },
  });
  if (local.userId) await db().user.delete({ where: { id: local.userId } });
  return projectIds;
}

async function moveVotes(keptId: number, goneId: number): Promise<void> {
  await db().vote.deleteMany({
    where: { reviewerId: goneId, finding: { votes: { some: { reviewerId: keptId } } } },
  });
  await db().vote.updateMany({ where: { reviewerId: goneId }, data: { reviewerId: keptId } });
  await execute(sql`
    INSERT INTO "Visit" AS kept ("findingId", "reviewerId", "revealedAt", "skippedAt", "cannotTell")
    SELECT "findingId", ${keptId}, "revealedAt", "skippedAt", "cannotTell" FROM "Visit" WHERE "reviewerId" = ${goneId}
    ON CONFLICT ("findingId", "reviewerId") DO UPDATE SET "revealedAt" = least(kept."revealedAt", excluded."revealedAt"),
      "skippedAt" = greatest(kept."skippedAt", excluded."skippedAt"), "cannotTell" = kept."cannotTell" OR excluded."cannotTell"`);
  const hasVoted = { votes: { some: { reviewerId: keptId, verdict: { not: null }, isStale: false } } };
  await db().visit.updateMany({
    where: { reviewerId: keptId, cannotTell: true, finding: hasVoted },
    data: { cannotTell: false },
  });
}

/** Comments, rulings and standing rules, and the inbox that tells of them. */
async function moveWritings(keptId: number, goneId: number): Promise<void> {
  const ruled = { where: { ruledById: goneId }, data: { ruledById: keptId } };
  await db().finding.updateMany(ruled);
  await db().revision.updateMany(ruled);
  await db().standingRule.updateMany({ where: { makerId: goneId }, data: { makerId: keptId } });
  await db().comment.updateMany({ where: { authorId: goneId }, data: { authorId: keptId } });
  await db().inboxItem.updateMany({ where: { reviewerId: goneId }, data: { reviewerId: keptId } });
  // Nobody is told of their own comment, or of one thing twice.
  await db().inboxItem.deleteMany({ where: { reviewerId: keptId, comment: { authorId: keptId } } });
  await execute(sql`
    DELETE FROM "InboxItem" i USING "InboxItem" twin
    WHERE i."reviewerId" = ${keptId} AND twin."reviewerId" = ${keptId} AND twin."findingId" = i."findingId"
      AND coalesce(twin."commentId" = i."commentId", twin.kind = i.kind) AND twin.id < i.id`);
}

/** After a merge: a first vote was not blind if the other account had been shown the results by then. */
export const applyReveals = (reviewerId: number): Promise<void> =>
  execute(sql`
    UPDATE "Vote" v SET "firstWasBlind" = false FROM "Visit" s
    WHERE v."reviewerId" = ${reviewerId} AND s."reviewerId" = ${reviewerId} AND s."findingId" = v."findingId"
      AND s."revealedAt" <= v."firstAt"`);

async function mergeParticipants(keptId: number, goneId: number): Promise<number[]> {
  await execute(sql`
    INSERT INTO "Participant" AS kept ("projectId", "reviewerId", role, "isExcluded")
    SELECT "projectId", ${keptId}, role, "isExcluded" FROM "Participant" WHERE "reviewerId" = ${goneId}
    ON CONFLICT ("projectId", "reviewerId") DO UPDATE
    SET role = greatest(kept.role, excluded.role), "isExcluded" = kept."isExcluded" OR excluded."isExcluded"`);
  const participants = await db().participant.findMany({ where: { reviewerId: keptId } });
  return participants.map(({ projectId }) => projectId);
}
