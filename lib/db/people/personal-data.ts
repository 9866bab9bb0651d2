import { db } from "@/lib/db/engine/client";

const project = { select: { slug: true } };
const finding = { select: { id: true, number: true, project } };

/** Everything that is stored about what one person did. */
export async function findPersonalData(reviewerId: number) {
  const where = { reviewerId };
  const choice = { finding, verdict: true, reason: true, line: true, tags: true, origin: true };
  const ruling = { ruling: true, rulingReason: true, ruledAt: true };
  return {
    memberships: await db().participant.findMany({
      where,
      select: { project, role: true, isExcluded: true },
    }),
    votes: await db().vote.findMany({
      where,
      select: { ...choice, changedAt: true, isStale: true },
      orderBy: { changedAt: "asc" },
    }),
    history: await db().voteEvent.findMany({
      where,
      select: { ...choice, revision: true, wasRevealed: true, createdAt: true },
      orderBy: { id: "asc" },
    }),
    visits: await db().visit.findMany({
      where,
      select: { finding, servedAt: true, revealedAt: true, skippedAt: true, cannotTell: true },
    }),
    comments: await db().comment.findMany({
      where: { authorId: reviewerId },
      select: { finding, body: true, line: true, revision: true, createdAt: true, editedAt: true },
      orderBy: { id: "asc" },
    }),
    rulings: await db().finding.findMany({
      where: { ruledById: reviewerId },
      select: { ...finding.select, ...ruling },
      orderBy: { ruledAt: "asc" },
    }),
    rulingsOnEarlierCode: await db().revision.findMany({
      where: { ruledById: reviewerId },
      select: { finding, number: true, ...ruling },
      orderBy: { ruledAt: "asc" },
    }),
    standingRules: await db().standingRule.findMany({
      where: { makerId: reviewerId },
      select: { project, filter: true, verdict: true, reason: true, createdAt: true },
      orderBy: { id: "asc" },
    }),
  };
}
