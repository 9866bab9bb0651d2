// Which of a reviewer's verdicts on a finding the leaderboard scores.
import type { LockedFinding } from "@/lib/db/findings/statuses";
import type { VoteRow } from "@/lib/db/votes/votes";
import { isSettledStatus } from "@/lib/finding/status";

export type FirstVote = Pick<
  VoteRow,
  "firstVerdict" | "firstAt" | "firstWasBlind" | "firstWasOpen" | "isProvisional"
>;

const NONE: FirstVote = {
  firstVerdict: null,
  firstAt: null,
  firstWasBlind: false,
  firstWasOpen: false,
  isProvisional: false,
};

export function firstVoteOf({ firstVerdict, firstAt, firstWasBlind, firstWasOpen }: VoteRow): FirstVote {
  return { firstVerdict, firstAt, firstWasBlind, firstWasOpen, isProvisional: false };
}

/** `wasRevealed`: the reviewer has seen the finding's results, by asking or after an earlier vote. */
export function firstVoteAfter(
  finding: LockedFinding,
  previous: VoteRow | null,
  next: Pick<VoteRow, "verdict" | "origin" | "changedAt" | "isStale">,
  wasRevealed: boolean,
): FirstVote {
  // An issue's page shows everyone's reactions, so nothing that is done there is provisional.
  const isHere = next.origin === "here";
  const isProvisional = isHere && !wasRevealed;
  if (previous?.firstAt && !isProvisional) return firstVoteOf(previous);
  if (next.verdict === null) return NONE;
  // A standing rule's verdict is there for all to see.
  const firstWasBlind = !wasRevealed && !next.isStale && finding.standingRuleId === null;
  const first = { firstVerdict: next.verdict, firstWasBlind, isProvisional };
  // The verdict that is being replaced may itself have settled the finding.
  if (previous?.firstAt && !previous.isStale) return { ...firstVoteOf(previous), ...first };

  // Reactions can arrive years late and all at once. Until a finding has settled once, only `settledAt` can place them.
  const isStatusOfTheTime = isHere || finding.settledAt !== null;
  const firstWasOpen = isStatusOfTheTime && !isSettledStatus(finding.status);
  return { ...first, firstAt: next.changedAt, firstWasOpen };
}
