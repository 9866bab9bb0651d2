import { estimateVotesNeeded, type FindingProgress } from "@/lib/consensus/votes-needed";
import { type CensusFinding, countedVotesOf } from "@/lib/db/reports/census";
import { isExpertsStatus, isSettledStatus } from "@/lib/finding/status";
import { isRuledOut } from "./standing-rules";
import { Timeline } from "./timeline";

/** The history of the votes that count today, and of the findings that are settled today. */
export function progressOf(findings: CensusFinding[], now: Date) {
  const timeline = new Timeline({ votes: 0, reviewed: 0, settled: 0 }, now);
  const reviewers = new Set<string>();
  const withCrowd: FindingProgress[] = [];
  for (const finding of findings) {
    const { status, settledAt } = finding;
    const votes = countedVotesOf(finding);
    for (const vote of votes) {
      timeline.add("votes", vote.castAt);
      reviewers.add(vote.reviewer);
    }
    const settled = isSettledStatus(status) ? (settledAt ?? now.getTime()) : Infinity;
    if (settled !== Infinity) timeline.add("settled", settled);
    if (status !== "unreviewed")
      timeline.add("reviewed", Math.min(settled, ...votes.map((vote) => vote.castAt)));
    if (!isExpertsStatus(status) && !isRuledOut(finding)) {
      withCrowd.push({ voteCount: votes.length, finished: status === "crowd" || status === "contested" });
    }
  }
  const points = timeline.points();
  return {
    points,
    votes: points.at(-1)?.votes ?? 0,
    reviewers: reviewers.size,
    votesNeeded: estimateVotesNeeded(withCrowd),
  };
}
