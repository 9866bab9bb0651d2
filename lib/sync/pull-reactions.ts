import { groupBy } from "@/lib/collections";
import { transaction } from "@/lib/db/engine/client";
import { lockFindings } from "@/lib/db/findings/statuses";
import { ensureGithubReviewers, type Reviewer } from "@/lib/db/people/reviewers";
import type { Project } from "@/lib/db/projects/projects";
import { markAgreed } from "@/lib/db/trackers/pushes";
import { findFindingsOfIssues } from "@/lib/db/trackers/trackers";
import { findVotesOn } from "@/lib/db/votes/votes";
import type { Verdict } from "@/lib/finding/verdict";
import type { TrackedIssue } from "@/lib/github/issues";
import type { Reactions } from "@/lib/github/reactions";
import { recordVotes, type VoteChange } from "@/lib/review/record-votes";
import { adoptReactions } from "./adopt-reactions";
import { reconcile } from "./reconcile";

type ReadIssue = { id: string; number: number; codeChangedAt: Date | null; reactions: Reactions };

/**
 * Turns what changed among the issues' reactions into votes. `readAt` is when GitHub was asked. Returns the numbers of
 * the issues on which a reaction seems to be gone, in a list that may not be complete.
 */
export async function pullReactions(
  project: Project,
  tracker: string,
  issues: TrackedIssue[],
  readAt: Date,
): Promise<number[]> {
  const byNumber = new Map(issues.map(({ issue, reactions }) => [issue.number, reactions]));
  const findings = await findFindingsOfIssues(project.id, tracker, [...byNumber.keys()]);
  const read = findings.flatMap(({ number, ...finding }): ReadIssue[] => {
    const reactions = byNumber.get(number ?? 0);
    return number && reactions ? [{ ...finding, number, reactions }] : [];
  });
  const people = await ensureGithubReviewers(read.flatMap(({ reactions }) => reactions.list));

  // Most sweeps change nothing, so findings are locked, and looked at again, only where something did.
  const differences = await findDifferences(read, people, readAt);
  const changed = [...new Set(differences.flatMap(({ issue, isSure }) => (isSure ? issue : [])))];
  if (changed.length > 0) await transaction(() => takeDifferences(project, changed, people, readAt));
  return [...new Set(differences.flatMap(({ issue, isSure }) => (isSure ? [] : issue.number)))];
}

async function takeDifferences(
  project: Project,
  issues: ReadIssue[],
  people: Map<number, Reviewer>,
  readAt: Date,
): Promise<void> {
  const findings = await lockFindings(issues.map(({ id }) => id));
  const locked = new Map(findings.map((finding) => [finding.id, finding]));
  const changes: VoteChange[] = [];
  for (const difference of await findDifferences(issues, people, readAt)) {
    const { issue, reviewerId, previous, reactions, resolution, isSure } = difference;
    const finding = locked.get(issue.id);
    if (!isSure || !finding) continue;
    if (resolution === "agree" && previous) await markAgreed(previous, readAt);
    else changes.push(adoptReactions({ finding, reviewerId, previous }, reactions, readAt));
  }
  await recordVotes(project, changes);
}

async function findDifferences(issues: ReadIssue[], people: Map<number, Reviewer>, readAt: Date) {
  const votesOn = groupBy(await findVotesOn(issues.map(({ id }) => id)), (vote) => vote.findingId);
  return issues.flatMap((issue) => {
    const { list, isComplete } = issue.reactions;
    const present = list.filter(({ githubId }) => !people.get(githubId)?.isDeleted);
    const held = groupBy(present, ({ githubId }) => people.get(githubId)?.id ?? 0);
    const onGithub = (votesOn.get(issue.id) ?? []).filter(
      ({ reviewer }) => reviewer.githubId !== null && !reviewer.isDeleted,
    );
    const votes = new Map(onGithub.map((vote) => [vote.reviewerId, vote]));
    return [...new Set([...held.keys(), ...votes.keys()])].flatMap((reviewerId) => {
      const previous = votes.get(reviewerId) ?? null;
      const reactions = held.get(reviewerId) ?? [];
      const resolution = reconcile(previous, reactions, readAt, issue.codeChangedAt);
      // A list with holes can show a new reaction, but not that an earlier one is gone.
      const isSeen = (verdict: Verdict) => reactions.some((reaction) => reaction.verdict === verdict);
      const isSure = isComplete || (resolution === "adopt" && (previous?.agreed ?? []).every(isSeen));
      return resolution === "keep" ? [] : { issue, reviewerId, previous, reactions, resolution, isSure };
    });
  });
}
