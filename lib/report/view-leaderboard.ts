import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { type Standing, withRanks } from "@/lib/consensus/leaderboard";
import { findBoardMembers, findOffBoard } from "@/lib/db/reports/board";
import { beforeShowingResults } from "@/lib/review/viewer";
import { validate } from "@/lib/validate";
import { PERIODS } from "./compute/standings";
import { currentStandings } from "./snapshots";

export const leaderboardQuery = z.object({
  period: z
    .enum(PERIODS)
    .default("all")
    .describe("The week starts on Monday, and the month on the 1st, in UTC"),
  limit: z.coerce.number().int().min(1).max(1000).default(50),
});

export type Leaderboard = Awaited<ReturnType<typeof viewLeaderboard>>;
export type BoardRow = Leaderboard["items"][number];

/** Totals only: nothing in it names a finding or a verdict. */
export async function viewLeaderboard(caller: Caller, slug: string, input: unknown) {
  const access = await requireAccess(caller, slug, "reader");
  const { project, reviewer } = access;
  const { period, limit } = validate(leaderboardQuery, input);
  // A reviewer's own points tell whether their last vote was right.
  await beforeShowingResults(access);
  const { computedAt, data } = await currentStandings(project, [period]);
  const ranked = (await boardRanker(project.id))(data[period]);

  const listed = ranked.filter(
    (standing, index) => index < limit || standing.reviewer === String(reviewer?.id),
  );
  const ids = listed.map((standing) => Number(standing.reviewer));
  const members = new Map(
    (await findBoardMembers(project.id, ids)).map((member) => [String(member.id), member]),
  );
  const rows = listed.flatMap(({ reviewer: id, ...standing }) => {
    const member = members.get(id);
    if (!member) return [];
    const { name, account, isExpert } = member;
    return [{ reviewerId: member.id, reviewer: name, account, isExpert, ...standing }];
  });
  return {
    period,
    computedAt,
    total: ranked.length,
    items: rows.slice(0, limit),
    /** The caller's row, wherever it ranks. */
    own: rows.find((row) => row.reviewerId === reviewer?.id) ?? null,
    hiddenViewerId: reviewer?.hidesFromBoard ? reviewer.id : null,
  };
}

/** Who is off the board is looked up on each request, so that hiding takes effect at once and leaves no gap. */
export async function boardRanker(projectId: number) {
  const offBoard = new Set((await findOffBoard(projectId)).map(({ id }) => String(id)));
  return (standings: Standing[]) => withRanks(standings.filter(({ reviewer }) => !offBoard.has(reviewer)));
}
