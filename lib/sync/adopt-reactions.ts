import type { LockedFinding } from "@/lib/db/findings/statuses";
import type { VoteRow } from "@/lib/db/votes/votes";
import { olderRevision, type VoteChange } from "@/lib/review/record-votes";
import type { HeldReaction } from "./reconcile";

/** The change that makes a reviewer's reactions their vote. Two verdicts at once are no vote. */
export function adoptReactions(
  { finding, reviewerId, previous }: { finding: LockedFinding; reviewerId: number; previous: VoteRow | null },
  reactions: HeldReaction[],
  readAt: Date,
): VoteChange {
  const only = reactions.length === 1 ? reactions[0] : undefined;
  // A reason was given for one verdict, and would mislead beside another.
  const kept =
    previous && previous.verdict === only?.verdict ? previous : { reason: null, line: null, tags: [] };
  const isFromBeforeEdit = only && finding.codeChangedAt && only.createdAt < finding.codeChangedAt;
  return {
    finding,
    reviewerId,
    previous,
    revision: isFromBeforeEdit ? olderRevision(finding) : undefined,
    next: {
      verdict: only?.verdict ?? null,
      reason: kept.reason,
      line: kept.line,
      tags: kept.tags,
      origin: "github",
      changedAt: only?.createdAt ?? readAt,
      agreed: reactions.map(({ verdict }) => verdict),
      agreedAt: readAt,
      attempted: [],
    },
  };
}
