import { estimateVotesNeeded, type FindingProgress } from "@/lib/consensus/votes-needed";
import { type CensusFinding, countedVotesOf } from "@/lib/db/reports/census";
import { isSettledStatus } from "@/lib/finding/status";

const DAY = 86_400_000;
const MOST_POINTS = 60;

/** Totals at the end of a day, in UTC. */
export type ProgressPoint = { date: string; votes: number; reviewed: number; settled: number };
type Totals = Omit<ProgressPoint, "date">;

/** The history of the votes that count today, and of the findings that are settled today. */
export function progressOf(findings: CensusFinding[], now: Date) {
  const today = Math.floor(now.getTime() / DAY);
  const days = new Map<number, Totals>();
  const count = (name: keyof Totals, time: number) => {
    const day = Math.min(today, Math.floor(time / DAY));
    const totals = days.get(day) ?? { votes: 0, reviewed: 0, settled: 0 };
    days.set(day, totals);
    totals[name]++;
  };
  const reviewers = new Set<string>();
  const withCrowd: FindingProgress[] = [];
  for (const finding of findings) {
    const { status, settledAt } = finding;
    const votes = countedVotesOf(finding);
    for (const vote of votes) {
      count("votes", vote.castAt);
      reviewers.add(vote.reviewer);
    }
    const settled = isSettledStatus(status) ? (settledAt ?? now.getTime()) : Infinity;
    if (settled !== Infinity) count("settled", settled);
    if (status !== "unreviewed") count("reviewed", Math.min(settled, ...votes.map((vote) => vote.castAt)));
    if (status !== "expert" && status !== "disputed") {
      withCrowd.push({ voteCount: votes.length, finished: status === "crowd" || status === "contested" });
    }
  }
  const points = accumulate(days, today);
  return {
    points,
    votes: points.at(-1)?.votes ?? 0,
    reviewers: reviewers.size,
    votesNeeded: estimateVotesNeeded(withCrowd),
  };
}

/** Evenly spaced, from a point before the first vote up to today. */
function accumulate(days: Map<number, Totals>, today: number): ProgressPoint[] {
  if (days.size === 0) return [];
  const span = today - Math.min(...days.keys()) + 1;
  const step = Math.ceil(span / MOST_POINTS);
  const totals = { votes: 0, reviewed: 0, settled: 0 };
  const points: ProgressPoint[] = [];
  for (let end = today - Math.ceil(span / step) * step; end <= today; end += step) {
    for (let day = end - step + 1; day <= end; day++) {
      for (const name of ["votes", "reviewed", "settled"] as const)
        totals[name] += days.get(day)?.[name] ?? 0;
    }
    points.push({ date: new Date(end * DAY).toISOString().slice(0, 10), ...totals });
  }
  return points;
}
