import type { VoteRow } from "@/lib/db/votes/votes";
import type { Verdict } from "@/lib/finding/verdict";

/** GitHub's clock is not ours, and it gives whole seconds. */
const CLEARLY_LATER_MS = 5_000;

/** A reaction that appears this soon after Vetboard tried to add it is taken to be that one. */
const OWN_WRITE_MS = 70_000;

/** A reaction that both sides agreed on was made anew only if no ordinary clock error explains its time. */
const REMADE_MS = 5 * 60_000;

export type HeldReaction = { verdict: Verdict; createdAt: Date };

type SyncState = Pick<
  VoteRow,
  | "verdict"
  | "changedAt"
  | "isUnpushed"
  | "agreed"
  | "agreedAt"
  | "attempted"
  | "attemptedAt"
  | "pushProblem"
  | "isStale"
>;

/**
 * `keep`: the vote stands, and is pushed if it is waiting. `adopt`: the reactions become the vote.
 * `agree`: a vote that could not be pushed is on GitHub anyway.
 */
type Resolution = "keep" | "adopt" | "agree";

export const wantedReactions = ({ verdict }: Pick<VoteRow, "verdict">): Verdict[] =>
  verdict ? [verdict] : [];

export const isSameSet = (a: Verdict[], b: Verdict[]): boolean =>
  a.length === b.length && a.every((verdict) => b.includes(verdict));

/**
 * Merges one reviewer's vote with their reactions, against the last state on which both sides agreed.
 * `readAt` is when the request that saw those reactions was sent.
 */
export function reconcile(
  vote: SyncState | null,
  reactions: HeldReaction[],
  readAt: Date,
  codeChangedAt: Date | null,
): Resolution {
  if (!vote) return reactions.length > 0 ? "adopt" : "keep";
  if (vote.agreedAt && vote.agreedAt >= readAt) return "keep";
  const held = reactions.map(({ verdict }) => verdict);
  if (!vote.isUnpushed) {
    const isConfirmed = vote.isStale && reactions.some((reaction) => isRedone(vote, reaction, codeChangedAt));
    return isSameSet(held, vote.agreed) && !isConfirmed ? "keep" : "adopt";
  }
  if (vote.changedAt >= readAt) return "keep";
  // Without a problem, the push of an earlier vote may be under way, and only the next push can settle it.
  if (vote.pushProblem && isSameSet(held, wantedReactions(vote))) return "agree";

  // The vote changed here. A removal has no time, so only a new reaction can win.
  const isLater = ({ verdict, createdAt }: HeldReaction) => {
    const isAfter = (time: Date | null, margin: number) =>
      createdAt.getTime() > (time?.getTime() ?? 0) + margin;
    return (
      verdict !== vote.verdict &&
      isAfter(vote.changedAt, CLEARLY_LATER_MS) &&
      (!vote.attempted.includes(verdict) || isAfter(vote.attemptedAt, OWN_WRITE_MS)) &&
      (!vote.agreed.includes(verdict) || isAfter(vote.agreedAt, REMADE_MS))
    );
  };
  return reactions.some(isLater) ? "adopt" : "keep";
}

/** Whether the agreed reaction was made anew on the present code. A late push can have put it there too. */
function isRedone({ agreedAt }: SyncState, { createdAt }: HeldReaction, codeChangedAt: Date | null): boolean {
  if (!codeChangedAt || !agreedAt || createdAt < codeChangedAt) return false;
  return agreedAt < codeChangedAt || createdAt.getTime() > agreedAt.getTime() + CLEARLY_LATER_MS;
}
