import { initialModel, type SharedModel } from "@/lib/consensus/model";
import { votePriority } from "@/lib/consensus/queue";
import { type ItemScore, scoreItem } from "@/lib/consensus/score";
import { decideStatus } from "@/lib/consensus/status";
import type { DerivedStatus, LockedFinding } from "@/lib/db/findings/statuses";
import type { Project } from "@/lib/db/projects/projects";
import type { CountedVote } from "@/lib/db/votes/counted";
import { crowdMemberIds } from "@/lib/db/votes/counted";
import { isSettledStatus } from "@/lib/finding/status";
import { VERDICTS } from "@/lib/finding/verdict";
import { hasEveryoneVoted } from "./everyone-voted";

type SkilledVote = Pick<CountedVote, "reviewerId" | "verdict" | "isExpert" | "changedAt" | "skill">;
type Judged = Pick<LockedFinding, "ruling" | "settledAt">;

export const modelOf = (project: Project): SharedModel =>
  (project.model as SharedModel | null) ?? initialModel(VERDICTS);

/** Experts' votes decide by rule, so the engine weighs only the others. */
export const scoreCrowd = (model: SharedModel, votes: SkilledVote[]): ItemScore =>
  scoreItem(
    model,
    votes.filter((vote) => !vote.isExpert).map(({ verdict, skill }) => ({ label: verdict, reviewer: skill })),
  );

/** Returns the function that turns a finding's counted votes into its status, under the project's rules. */
export async function statusDeriver(project: Project, model = modelOf(project)) {
  const members = project.isPublic ? [] : await crowdMemberIds(project.id);

  const decide = (finding: Judged, votes: SkilledVote[], probabilities: Record<string, number>) => {
    const voters = votes.map((vote) => vote.reviewerId);
    const everyoneVoted = hasEveryoneVoted(members, voters);
    return decideStatus({ votes, ruling: finding.ruling, everyoneVoted }, probabilities, project);
  };

  // Reactions can arrive years late and all at once, so the moment is found by replaying them.
  const firstSettled = (finding: Judged, votes: SkilledVote[]): Date => {
    const inOrder = votes.toSorted((a, b) => a.changedAt.getTime() - b.changedAt.getTime());
    const settling = inOrder.find((_, index) => {
      const soFar = inOrder.slice(0, index + 1);
      return isSettledStatus(
        decide({ ...finding, ruling: null }, soFar, scoreCrowd(model, soFar).probabilities).status,
      );
    });
    return settling?.changedAt ?? (finding.ruling ? undefined : inOrder.at(-1)?.changedAt) ?? new Date();
  };

  return (
    finding: Judged,
    votes: SkilledVote[],
    probabilities = scoreCrowd(model, votes).probabilities,
  ): DerivedStatus => {
    const consensus = decide(finding, votes, probabilities);
    const voteCount = votes.length;
    const progress = { probabilities, voteCount, confidence: consensus.confidence ?? 0 };
    // Under a count of agreeing votes, no confidence ends the need for another vote.
    const threshold = project.agreeingVotes === null ? project.threshold : Infinity;
    return {
      ...consensus,
      voteCount,
      priority: votePriority({ ...progress, threshold }),
      settledAt:
        finding.settledAt ?? (isSettledStatus(consensus.status) ? firstSettled(finding, votes) : null),
    };
  };
}
