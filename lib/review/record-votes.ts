import type { LockedFinding } from "@/lib/db/findings/statuses";
import type { Project } from "@/lib/db/projects/projects";
import { findReveals } from "@/lib/db/votes/visits";
import { saveVotes, type VoteRow } from "@/lib/db/votes/votes";
import { updateLockedStatuses } from "@/lib/projects/consensus/update-statuses";

export type VoteChange = {
  /** Locked by the caller. */
  finding: LockedFinding;
  reviewerId: number;
  previous: VoteRow | null;
  next: Pick<VoteRow, "verdict" | "reason" | "line" | "origin" | "changedAt"> & Partial<VoteRow>;
};

/** In the caller's transaction: the votes, their history rows, and the findings' new statuses. */
export async function recordVotes(project: Project, changes: VoteChange[]): Promise<void> {
  if (changes.length === 0) return;
  const findings = [...new Set(changes.map((change) => change.finding))];
  const reveals = await findReveals(findings.map(({ id }) => id));
  const wasRevealed = ({ finding, reviewerId, previous, next }: VoteChange) =>
    Boolean(previous?.firstAt) ||
    reveals.some(
      (visit) =>
        visit.findingId === finding.id &&
        visit.reviewerId === reviewerId &&
        visit.revealedAt <= next.changedAt,
    );

  await saveVotes(
    changes.map((change) => voteAfter(project, change, wasRevealed(change))),
    changes.map((change) => {
      const { verdict, reason, line, origin, changedAt: createdAt } = change.next;
      const { id: findingId, revision } = change.finding;
      return {
        findingId,
        reviewerId: change.reviewerId,
        verdict,
        reason,
        line,
        revision,
        origin,
        wasRevealed: wasRevealed(change),
        createdAt,
      };
    }),
  );
  await updateLockedStatuses(project, findings);
}

function voteAfter(
  project: Project,
  { finding, reviewerId, previous, next }: VoteChange,
  wasRevealed: boolean,
): VoteRow {
  const isFirst = !previous?.firstAt && next.verdict !== null;
  return {
    findingId: finding.id,
    reviewerId,
    projectId: project.id,
    isStale: false,
    firstVerdict: isFirst ? next.verdict : (previous?.firstVerdict ?? null),
    firstAt: isFirst ? next.changedAt : (previous?.firstAt ?? null),
    firstWasBlind: isFirst ? !wasRevealed : (previous?.firstWasBlind ?? false),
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
