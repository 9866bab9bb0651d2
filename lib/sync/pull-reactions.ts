import { groupBy } from "@/lib/collections";
import { transaction } from "@/lib/db/engine/client";
import { lockFindings } from "@/lib/db/findings/statuses";
import { ensureGithubReviewers } from "@/lib/db/people/reviewers";
import type { Project } from "@/lib/db/projects/projects";
import { markAgreed } from "@/lib/db/trackers/pushes";
import { findFindingsOfIssues } from "@/lib/db/trackers/trackers";
import { findVotesOn } from "@/lib/db/votes/votes";
import type { Verdict } from "@/lib/finding/verdict";
import type { TrackedIssue } from "@/lib/github/issues";
import { recordVotes, type VoteChange } from "@/lib/review/record-votes";
import { adoptReactions } from "./adopt-reactions";
import { reconcile } from "./reconcile";

/** Turns what changed among the issues' reactions into votes. `readAt` is when GitHub was asked. */
export async function pullReactions(
  project: Project,
  tracker: string,
  issues: TrackedIssue[],
  readAt: Date,
): Promise<void> {
  const byNumber = new Map(issues.map(({ issue, reactions }) => [issue.number, reactions]));
  const findings = await findFindingsOfIssues(project.id, tracker, [...byNumber.keys()]);
  const reactionsOn = new Map(findings.map(({ id, number }) => [id, byNumber.get(number ?? 0)]));
  const people = await ensureGithubReviewers(
    [...reactionsOn.values()].flatMap((reactions) => reactions?.list ?? []),
  );

  const findChanges = async (findingIds: string[]) => {
    const votesOn = groupBy(await findVotesOn(findingIds), (vote) => vote.findingId);
    return findingIds.flatMap((findingId) => {
      const { list = [], isComplete = false } = reactionsOn.get(findingId) ?? {};
      const present = list.filter(({ githubId }) => !people.get(githubId)?.isDeleted);
      const held = groupBy(present, ({ githubId }) => people.get(githubId)?.id ?? 0);
      const onGithub = (votesOn.get(findingId) ?? []).filter(
        ({ reviewer }) => reviewer.githubId !== null && !reviewer.isDeleted,
      );
      const votes = new Map(onGithub.map((vote) => [vote.reviewerId, vote]));
      return [...new Set([...held.keys(), ...votes.keys()])].flatMap((reviewerId) => {
        const previous = votes.get(reviewerId) ?? null;
        const reactions = held.get(reviewerId) ?? [];
        const resolution = reconcile(previous, reactions, readAt);
        // A list with holes can show a new reaction, but not that an earlier one is gone.
        const isSeen = (verdict: Verdict) => reactions.some((reaction) => reaction.verdict === verdict);
        const isSure = isComplete || (resolution === "adopt" && (previous?.agreed ?? []).every(isSeen));
        return isSure && resolution !== "keep"
          ? [{ findingId, reviewerId, previous, reactions, resolution }]
          : [];
      });
    });
  };

  // Most sweeps change nothing, so findings are locked, and looked at again, only where something did.
  const changedIds = [
    ...new Set((await findChanges([...reactionsOn.keys()])).map(({ findingId }) => findingId)),
  ];
  if (changedIds.length === 0) return;
  await transaction(async () => {
    const locked = new Map((await lockFindings(changedIds)).map((finding) => [finding.id, finding]));
    const changes: VoteChange[] = [];
    for (const { findingId, reactions, resolution, ...voter } of await findChanges(changedIds)) {
      const finding = locked.get(findingId);
      if (resolution === "agree" && voter.previous) await markAgreed(voter.previous, readAt);
      else if (finding) changes.push(adoptReactions({ finding, ...voter }, reactions, readAt));
    }
    await recordVotes(project, changes);
  });
}
