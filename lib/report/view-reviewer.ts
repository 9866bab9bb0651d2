import { type Caller, requireAccess } from "@/lib/accounts/access";
import { findPlaces } from "@/lib/db/findings/findings";
import { personOf } from "@/lib/db/people/account-kind";
import type { Project } from "@/lib/db/projects/projects";
import { findBoardMembers } from "@/lib/db/reports/board";
import { listDisagreements } from "@/lib/db/votes/votes";
import { AppError } from "@/lib/errors";
import { beforeShowingResults } from "@/lib/review/viewer";
import { findCostlyVotes, PERIODS } from "./compute/standings";
import { currentStandings } from "./snapshots";
import { boardRanker } from "./view-leaderboard";

export type ReviewerPage = Awaited<ReturnType<typeof viewReviewer>>;

/** Others see only what the board shows, and only of someone who is on it. */
export async function viewReviewer(caller: Caller, slug: string, reviewerId: string) {
  const access = await requireAccess(caller, slug, "reader");
  const { project, reviewer: viewer } = access;
  const missing = new AppError("not_found", "There is no such reviewer.");
  if (!/^[1-9]\d{0,8}$/.test(reviewerId)) throw missing;
  const self = viewer?.id === Number(reviewerId) ? viewer : null;
  const [member] = await findBoardMembers(project.id, [Number(reviewerId)]);
  // Someone who has not voted yet may have no part in the project, and still has a page of their own.
  const person = member ?? (self && { ...personOf(self), isExpert: self.isOwner });
  if (!person || !(self || member?.isShown)) throw missing;

  await beforeShowingResults(access);
  const { computedAt, data } = await currentStandings(project, PERIODS);
  const rank = await boardRanker(project.id);
  const isTheirs = (standing: { reviewer: string }) => standing.reviewer === reviewerId;
  if (!self && !data.all.some(isTheirs)) throw missing;
  return {
    computedAt,
    name: person.name,
    account: person.account,
    isExpert: person.isExpert,
    periods: PERIODS.map((period) => {
      const ranked = rank(data[period]);
      const standing = data[period].find(isTheirs) ?? null;
      return { period, standing, rank: ranked.find(isTheirs)?.rank ?? null, of: ranked.length };
    }),
    own: self && { isHidden: self.hidesFromBoard, ...(await differencesOf(project, self.id)) },
  };
}

/** The votes that cost points, and those that cost none although experts disagree. */
async function differencesOf(project: Project, reviewerId: number) {
  const costly = await findCostlyVotes(project, reviewerId);
  const places = await findPlaces(costly.map(({ id }) => id));
  return {
    costlyVotes: costly.map(({ id, vote, answer, isByExperts }) => ({
      id,
      path: places.get(id)?.path ?? null,
      startLine: places.get(id)?.startLine ?? null,
      flaggedLine: places.get(id)?.flaggedLine ?? null,
      own: vote.firstVerdict,
      wasChanged: vote.verdict !== vote.firstVerdict,
      answer,
      isByExperts,
    })),
    disagreements: (await listDisagreements(project.id, reviewerId)).filter(({ id }) => !places.has(id)),
  };
}
