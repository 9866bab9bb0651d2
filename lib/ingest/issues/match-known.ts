import type { KnownFinding } from "@/lib/db/findings/imports";
import { type Candidate, issueKey } from "@/lib/finding/candidate";

/** The stored finding that is this issue, among those with its number. */
export function matchIssue(candidate: Candidate, sameNumber: KnownFinding[]): KnownFinding | undefined {
  const exact = sameNumber.find(
    (known) =>
      known.sourceKey === candidate.key ||
      (known.tracker !== null && known.tracker === candidate.issue?.tracker),
  );
  if (exact || !candidate.issue) return exact;

  // One of the two names no tracker, so the number proves nothing unless the file is the same too.
  const { tracker, number } = candidate.issue;
  const fileKey = issueKey(null, number, candidate.alert);
  return sameNumber.find((known) => {
    if (tracker !== null && known.tracker !== null) return false;
    return known.admission === "unrecognized" || issueKey(null, number, known) === fileKey;
  });
}
