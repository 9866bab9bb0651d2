import { setImmediate as breathe } from "node:timers/promises";
import { inBatches } from "@/lib/collections";
import { type BoardFinding, Scoreboard, type Standing } from "@/lib/consensus/leaderboard";
import type { Project } from "@/lib/db/projects/projects";
import {
  type Census,
  type CensusFinding,
  type CensusVote,
  findSkills,
  takeCensus,
} from "@/lib/db/reports/census";
import { isSettledStatus } from "@/lib/finding/status";
import { VERDICTS } from "@/lib/finding/verdict";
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
  const starts = PERIODS.map((period) => periodStart(period, now));
  const scoreboard = await scoreboardOf(project, starts);
  for (const batch of inBatches(census, BATCH)) {
    for (const finding of batch) scoreboard.add(boardFinding(finding));
    await breathe();
  }
  return recordOf(PERIODS, (period) => scoreboard.standings(periodStart(period, now)));
}

/** Each first vote of one reviewer that the scoreboard judges wrong, newest first. */
export async function findCostlyVotes(project: Project, reviewerId: number) {
  const scoreboard = await scoreboardOf(project, []);
  const costly = (await takeCensus(project, { votedBy: reviewerId })).flatMap((finding) => {
    const index = finding.votes.findIndex(({ reviewer }) => reviewer === String(reviewerId));
    const vote = finding.votes[index];
    if (!vote || !isScored(finding, vote)) return [];
    const judged = scoreboard.answersWithoutEach(boardFinding(finding))[index];
    const answer = VERDICTS.find((verdict) => verdict === judged);
    if (!answer || answer === vote.firstVerdict) return [];
    return {
      id: finding.id,
      vote,
      answer,
      isByExperts: finding.status === "expert" && answer === finding.verdict,
    };
  });
  return costly.sort((a, b) => b.vote.castAt - a.vote.castAt);
}

const scoreboardOf = async (project: Project, starts: number[]) =>
  new Scoreboard(
    { shared: modelOf(project), reviewers: await findSkills(project.id) },
    project.threshold,
    starts,
  );

function isScored({ settledAt, codeChangedAt, hasRule }: CensusFinding, vote: CensusVote): boolean {
  const wasUnsettled = vote.firstWasOpen || vote.castAt <= (settledAt ?? Infinity);
  // A verdict on older code is not held against the answer for the new code, unless its voter has confirmed it.
  const isAboutThisCode = vote.castAt >= (codeChangedAt ?? -Infinity) || vote.verdict === vote.firstVerdict;
  return vote.firstWasBlind && wasUnsettled && isAboutThisCode && !hasRule;
}

function boardFinding(finding: CensusFinding): BoardFinding {
  const { status, verdict, votes } = finding;
  // Whoever ruled may be an expert who voted that way, so a ruling alone judges only the others.
  const by = votes.filter((vote) => vote.isExpert && vote.verdict === verdict).map((vote) => vote.reviewer);
  return {
    votes: votes.map((vote) => {
      const { reviewer, firstVerdict, verdict, castAt } = vote;
      return { reviewer, firstVerdict, verdict, castAt, eligible: isScored(finding, vote) };
    }),
    settled: isSettledStatus(status),
    expertAnswer: status === "expert" && verdict ? { verdict, by: by.length > 0 ? by : ["ruling"] } : null,
  };
}
