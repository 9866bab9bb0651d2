import type { FindingRow } from "@/lib/db/findings/findings";
import type { Reviewer } from "@/lib/db/people/reviewers";
import type { ProjectWithTracker } from "@/lib/db/projects/projects";
import type { VoteRow } from "@/lib/db/votes/votes";
import { describeProblem } from "@/lib/github/push-problems";

/** Why a vote is not a reaction on GitHub, and what to do. Null when it is one, soon will be, or has no issue. */
export function pushNote(
  project: ProjectWithTracker,
  finding: FindingRow,
  reviewer: Reviewer,
  vote: VoteRow,
): string | null {
  if (!project.tracker || finding.tracker !== project.tracker.name) return null;
  const counts = "Your vote counts here, but is not on GitHub.";
  if (reviewer.githubId === null) return vote.verdict && `${counts} A local account cannot react.`;
  if (!vote.isUnpushed) return null;
  if (finding.issueState === "gone") return `${counts} The issue was deleted or transferred.`;
  if (project.tracker.isHeld)
    return `${counts} The site was restored from a backup, and it is sent once the owner resumes writes.`;
  if (vote.pushProblem === null) return null;
  const { cause, remedy } = describeProblem(vote.pushProblem);
  return `${vote.verdict ? counts : "Your withdrawal has not reached GitHub."} ${cause} ${remedy}`;
}
