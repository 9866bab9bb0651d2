import { transaction } from "@/lib/db/engine/client";
import { type LockedFinding, lockFindings } from "@/lib/db/findings/statuses";
import type { Reviewer } from "@/lib/db/people/reviewers";
import { findProject } from "@/lib/db/projects/projects";
import { type DuePush, markAgreed, updateSyncState } from "@/lib/db/trackers/pushes";
import { findVote, type VoteRow } from "@/lib/db/votes/votes";
import { VERDICT_REACTIONS, type Verdict } from "@/lib/finding/verdict";
import type { Github } from "@/lib/github/client";
import { failedWith } from "@/lib/github/failure";
import { fetchOwnReactions } from "@/lib/github/issues";
import type { PushProblem } from "@/lib/github/push-problems";
import { addReaction, removeReaction } from "@/lib/github/reactions";
import { recordVotes } from "@/lib/review/record-votes";
import { adoptReactions } from "./adopt-reactions";
import { confirmTracker } from "./confirm-tracker";
import { isSameSet, reconcile, wantedReactions } from "./reconcile";

/** Reads, then writes only the difference, so doing it twice is harmless. Returns what stood in the way. */
export async function pushVote(
  github: Github,
  reviewer: Reviewer,
  push: DuePush,
): Promise<PushProblem | null> {
  const project = await findProject({ id: push.projectId });
  if (!project?.tracker) return null;
  const readAt = new Date();
  const issue = await fetchOwnReactions(github, push);
  await confirmTracker(project.tracker, issue.repository);

  // The list gives the times, but only `viewerHasReacted` is sure to be whole.
  const listed = issue.verdicts.length > 0 ? (await issue.readAll()).list : [];
  const reactions = issue.verdicts.map((verdict) => {
    const reaction = listed.find(
      (entry) => entry.verdict === verdict && BigInt(entry.githubId) === reviewer.githubId,
    );
    return { verdict, createdAt: reaction?.createdAt ?? new Date(0) };
  });
  const obstacle = issue.repository.isArchived ? "archived" : issue.isLocked ? "locked" : null;

  const vote = await withUnpushedVote(push, reviewer, async (current, finding) => {
    if (reconcile(current, reactions, readAt, finding.codeChangedAt) === "adopt") {
      await recordVotes(project, [
        adoptReactions({ finding, reviewerId: reviewer.id, previous: current }, reactions, readAt),
      ]);
      return null;
    }
    if (current.verdict && !issue.verdicts.includes(current.verdict)) {
      await updateSyncState(current, {
        attempted: [...new Set([...current.attempted, current.verdict])],
        attemptedAt: new Date(),
      });
    }
    return current;
  });
  if (!vote) return null;

  const wanted = wantedReactions(vote);
  try {
    await writeDifference(github, issue.issueId, issue.verdicts, wanted);
  } catch (error) {
    if (!failedWith(error, "forbidden", "refused")) throw error;
    if (obstacle) return obstacle;
    // GitHub also refuses to remove a reaction that is already gone, and may refuse to add one twice.
    const { verdicts } = await fetchOwnReactions(github, push);
    if (isSameSet(verdicts, issue.verdicts)) throw error;
    return null;
  }

  // A vote cast meanwhile is still to be pushed, and this write must not be taken for news then.
  await withUnpushedVote(push, reviewer, (current) =>
    current.verdict === vote.verdict
      ? markAgreed(current, new Date())
      : updateSyncState(current, { agreed: wanted, agreedAt: new Date() }),
  );
  return null;
}

async function writeDifference(
  github: Github,
  issueId: string,
  held: Verdict[],
  wanted: Verdict[],
): Promise<void> {
  for (const verdict of held)
    if (!wanted.includes(verdict)) await removeReaction(github, issueId, VERDICT_REACTIONS[verdict]);
  for (const verdict of wanted)
    if (!held.includes(verdict)) await addReaction(github, issueId, VERDICT_REACTIONS[verdict]);
}

function withUnpushedVote<Result>(
  { findingId }: DuePush,
  reviewer: Reviewer,
  work: (vote: VoteRow, finding: LockedFinding) => Promise<Result>,
): Promise<Result | null> {
  return transaction(async () => {
    const [finding] = await lockFindings([findingId]);
    const vote = await findVote(findingId, reviewer.id);
    return finding && vote?.isUnpushed ? work(vote, finding) : null;
  });
}
