import type { LockedFinding } from "@/lib/db/findings/statuses";
import type { Project } from "@/lib/db/projects/projects";
import { findReveals } from "@/lib/db/votes/visits";
import { saveVotes, type VoteRow } from "@/lib/db/votes/votes";
import { isAboutOlderCode } from "@/lib/finding/revisions";
import { updateLockedStatuses } from "@/lib/projects/consensus/update-statuses";
import { firstVoteAfter } from "./first-vote";

export type VoteChange = {
  /** Locked by the caller. */
  finding: LockedFinding;
  reviewerId: number;
  previous: VoteRow | null;
  next: Pick<VoteRow, "verdict" | "reason" | "line" | "origin" | "changedAt"> & Partial<VoteRow>;
  /** The one that the voter saw. By default, the present one. */
  revision?: number;
  changeKey?: string;
};

/** For a vote on older code, when it is not known which. */
export const olderRevision = (finding: LockedFinding): number => finding.codeRevision - 1;

/** In the caller's transaction: the votes, their history rows, and the findings' new statuses. */
export async function recordVotes(project: Project, changes: VoteChange[]): Promise<void> {
  if (changes.length === 0) return;
  const findings = [...new Set(changes.map((change) => change.finding))];
  const reveals = await findReveals(findings.map(({ id }) => id));
  const wasRevealed = ({ finding, reviewerId, previous, next }: VoteChange) =>
    Boolean(previous?.firstAt && !previous.isProvisional) ||
    reveals.some(
      (visit) =>
        visit.findingId === finding.id &&
        visit.reviewerId === reviewerId &&
        visit.revealedAt <= next.changedAt,
    );

  await saveVotes(
    changes.map((change) => voteAfter(project, change, wasRevealed(change))),
    changes.map((change) => eventOf(change, wasRevealed(change))),
  );
  await updateLockedStatuses(project, findings);
}

function voteAfter(
  project: Project,
  { finding, reviewerId, previous, next, revision }: VoteChange,
  wasRevealed: boolean,
): VoteRow {
  const isStale = next.verdict !== null && isAboutOlderCode(finding, revision);
  return {
    findingId: finding.id,
    reviewerId,
    projectId: project.id,
    isStale,
    ...firstVoteAfter(finding, previous, { ...next, isStale }, wasRevealed),
    tags: [],
    agreed: previous?.agreed ?? [],
    agreedAt: previous?.agreedAt ?? null,
    attempted: previous?.attempted ?? [],
    attemptedAt: previous?.attemptedAt ?? null,
    isUnpushed: false,
    pushProblem: null,
    pushAfter: null,
    ...next,
  };
}

function eventOf({ finding, reviewerId, next, revision, changeKey }: VoteChange, wasRevealed: boolean) {
  const { verdict, reason, line, tags = [], origin, changedAt } = next;
  return {
    findingId: finding.id,
    reviewerId,
    verdict,
    reason,
    line,
    tags,
    revision: revision ?? finding.revision,
    origin,
    wasRevealed,
    changeKey: changeKey ?? null,
    createdAt: changedAt,
  };
}
