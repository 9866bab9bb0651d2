import { setImmediate as breathe } from "node:timers/promises";
import { inBatches } from "@/lib/collections";
import { type BoardFinding, Scoreboard, type Standing } from "@/lib/consensus/leaderboard";
import type { Project } from "@/lib/db/projects/projects";
import { type Census, type CensusFinding, findSkills } from "@/lib/db/reports/census";
import { isSettledStatus } from "@/lib/finding/status";
import { modelOf } from "@/lib/projects/consensus/derive-status";
import { recordOf } from "./figure";

export const PERIODS = ["week", "month", "all"] as const;
export type Period = (typeof PERIODS)[number];

const BATCH = 1_000;

/** In UTC. A week starts on Monday. */
export function periodStart(period: Period, now: Date): number {
  const [year, month] = [now.getUTCFullYear(), now.getUTCMonth()];
  const monday = now.getUTCDate() - ((now.getUTCDay() + 6) % 7);
  return { week: Date.UTC(year, month, monday), month: Date.UTC(year, month), all: -Infinity }[period];
}

export async function computeStandings(
  project: Project,
  census: Census,
  now: Date,
): Promise<Record<Period, Standing[]>> {
  const reviewers = await findSkills(project.id);
  const starts = PERIODS.map((period) => periodStart(period, now));
  const scoreboard = new Scoreboard({ shared: modelOf(project), reviewers }, project.threshold, starts);
  for (const batch of inBatches(census, BATCH)) {
    for (const finding of batch) scoreboard.add(boardFinding(finding));
    await breathe();
  }
  return recordOf(PERIODS, (period) => scoreboard.standings(periodStart(period, now)));
}

function boardFinding({ status, verdict, settledAt, votes }: CensusFinding): BoardFinding {
  // Who ruled is not recorded. It may be an expert who voted that way, so a ruling alone judges only the others.
  const by = votes.filter((vote) => vote.isExpert && vote.verdict === verdict).map((vote) => vote.reviewer);
  return {
    votes: votes.map(({ reviewer, firstVerdict, verdict, castAt, firstWasBlind }) => ({
      reviewer,
      firstVerdict,
      verdict,
      castAt,
      eligible: firstWasBlind && castAt <= (settledAt ?? Infinity),
    })),
    settled: isSettledStatus(status),
    expertAnswer: status === "expert" && verdict ? { verdict, by: by.length > 0 ? by : ["ruling"] } : null,
  };
}
