import { type Caller, requireAccess } from "@/lib/accounts/access";
import { accountKindOf } from "@/lib/db/people/account-kind";
import { findBoardMembers } from "@/lib/db/reports/board";
import { listDisagreements } from "@/lib/db/votes/votes";
import { AppError } from "@/lib/errors";
import { PERIODS } from "./compute/standings";
import { currentStandings } from "./snapshots";
import { boardRanker } from "./view-leaderboard";

export type ReviewerPage = Awaited<ReturnType<typeof viewReviewer>>;

/** Others see only what the board shows, and only of someone who is on it. */
export async function viewReviewer(caller: Caller, slug: string, reviewerId: string) {
  const { project, reviewer: viewer } = await requireAccess(caller, slug, "reader");
  const missing = new AppError("not_found", "There is no such reviewer.");
  if (!/^[1-9]\d{0,8}$/.test(reviewerId)) throw missing;
  const self = viewer?.id === Number(reviewerId) ? viewer : null;
  const [member] = await findBoardMembers(project.id, [Number(reviewerId)]);
  // Someone who has not voted yet may have no part in the project, and still has a page of their own.
  const person =
    member ?? (self && { name: self.name, account: accountKindOf(self), isExpert: self.isOwner });
  if (!person || !(self || member?.isShown)) throw missing;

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
    own: self && {
      isHidden: self.hidesFromBoard,
      disagreements: await listDisagreements(project.id, self.id),
    },
  };
}
