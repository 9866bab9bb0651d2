import type { VoteRow } from "@/lib/db/votes/votes";
import { firstVoteOf } from "@/lib/review/first-vote";
import { isSameSet, wantedReactions } from "@/lib/sync/reconcile";

const standing = ({ verdict, isStale }: VoteRow): number => (verdict === null ? 0 : isStale ? 1 : 2);
const firstTime = ({ firstAt }: VoteRow): number => firstAt?.getTime() ?? Number.MAX_SAFE_INTEGER;

/** One person's two votes on a finding, as one. The later that counts stays, and the earlier first vote is scored. */
export function mergeVotes(local: VoteRow, github: VoteRow): VoteRow {
  const isLocalKept = (standing(local) - standing(github) || +local.changedAt - +github.changedAt) > 0;
  const [kept, dropped] = isLocalKept ? [local, github] : [github, local];
  // A reason was given for one verdict, and would mislead beside another.
  const alike = dropped.verdict === kept.verdict ? dropped : kept;
  const { verdict, origin, changedAt, isStale } = kept;
  return {
    ...github,
    ...firstVoteOf(firstTime(local) <= firstTime(github) ? local : github),
    reviewerId: local.reviewerId,
    verdict,
    origin,
    changedAt,
    isStale,
    reason: kept.reason ?? alike.reason,
    line: kept.line ?? alike.line,
    tags: kept.tags.length > 0 ? kept.tags : alike.tags,
    isUnpushed: github.isUnpushed || (verdict !== null && !isSameSet(wantedReactions(kept), github.agreed)),
  };
}
