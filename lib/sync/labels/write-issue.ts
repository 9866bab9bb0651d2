import { updateFinding } from "@/lib/db/findings/findings";
import type { TrackerRow } from "@/lib/db/projects/projects";
import { getProject } from "@/lib/db/projects/projects";
import { type MirroredIssue, type MirrorState, updateMirror } from "@/lib/db/trackers/mirrors";
import { countedVotesOn } from "@/lib/db/votes/counted";
import { isVerdictLabel } from "@/lib/finding/issue";
import { wordingOf } from "@/lib/finding/project-wording";
import { wordsAsMarkdown } from "@/lib/formats/own-issue";
import type { Github } from "@/lib/github/client";
import { GithubError } from "@/lib/github/failure";
import * as issues from "@/lib/github/issue-state";
import { fetchViewer } from "@/lib/github/users";
import { confirmTracker } from "@/lib/sync/confirm-tracker";
import { approvedPart, COMMENT_STEP } from "./approval";
import { expertsHaveSpoken, hasDisputeComment, planIssue } from "./plan";

const DISPUTE_MARKER = "<!-- vetboard:dispute -->";

/** Plans again from the issue as it is now, so a write whose answer was lost is not made twice, and does what is approved. */
export async function writeIssue(
  github: Github,
  tracker: TrackerRow,
  stored: MirroredIssue,
  isCalibrated: boolean,
) {
  const live = await issues.fetchIssueState(github, { tracker: tracker.name, number: stored.number });
  await confirmTracker(tracker, live.repository);
  const personReopened = stored.personReopened || (await wasReopenedByPerson(github, live.reopeners, stored));
  const labels = [...live.labelIds.keys()];
  const current = { ...stored, labels, isOpen: live.isOpen, personReopened };
  const plan = approvedPart(planIssue(current, isCalibrated), stored);
  const known = {
    personReopened,
    ownsExpertLabel: stored.ownsExpertLabel || expertsHaveSpoken(stored),
    hasCommented: hasDisputeComment(current),
    closedHere: stored.closedHere && !live.isOpen,
    ownReopenings: Math.min(stored.ownReopenings, live.reopeners.length),
  };
  await updateMirror(stored.id, known);

  // The intent is stored first, since the write may happen and its answer be lost.
  const writeWith = async (intent: Partial<MirrorState>, write: typeof issues.closeIssue) => {
    await updateMirror(stored.id, intent);
    await write(github, live.id).catch(async (error) => {
      if (error instanceof GithubError && error.kind !== "no-answer") await updateMirror(stored.id, known);
      throw error;
    });
  };

  if (plan.add.length > 0) {
    const ids = [];
    for (const label of plan.add) ids.push(await issues.ensureLabel(github, tracker.name, label));
    await issues.addLabels(github, live.id, ids);
  }
  if (plan.remove.length > 0) {
    await issues.removeLabels(
      github,
      live.id,
      plan.remove.flatMap((label) => live.labelIds.get(label) ?? []),
    );
  }
  // A lock asks for no more talk, so the comment waits until it is lifted.
  const isCommenting = plan.comment && !live.isLocked;
  if (isCommenting && !(await issues.hasCommentWith(github, live.id, DISPUTE_MARKER))) {
    await issues.addComment(github, live.id, await disputeComment(tracker.projectId, stored.id));
  }
  if (plan.state === "close") await writeWith({ closedHere: true }, issues.closeIssue);
  if (plan.state === "reopen")
    await writeWith({ ownReopenings: live.reopeners.length + 1 }, issues.reopenIssue);

  const written = [...labels.filter((label) => !plan.remove.includes(label)), ...plan.add].sort();
  const isOpen = plan.state === null ? live.isOpen : plan.state === "reopen";
  await updateFinding(stored.id, {
    labels: written.filter((label) => !isVerdictLabel(label)),
    verdictLabels: written.filter(isVerdictLabel),
    issueState: isOpen ? "open" : "closed",
  });
  await updateMirror(stored.id, {
    approvedSteps: plan.comment && !isCommenting ? [COMMENT_STEP] : [],
    hasCommented: known.hasCommented || isCommenting,
    ...(isOpen && { closedHere: false }),
  });
}

/** The token's owner is a person too, so their reopenings are Vetboard's only up to the number that it made. */
async function wasReopenedByPerson(
  github: Github,
  reopeners: (string | null)[],
  { ownReopenings }: MirrorState,
) {
  if (reopeners.length === 0) return false;
  if (reopeners.length > ownReopenings) return true;
  const { login } = await fetchViewer(github);
  return reopeners.some((reopener) => reopener !== login);
}

/** Reasons are left out: they are free text, written for the project and not for the tracker's readers. */
async function disputeComment(projectId: number, findingId: string): Promise<string> {
  const wording = wordingOf(await getProject(projectId));
  const lines = (await countedVotesOn([findingId]))
    .filter((vote) => vote.isExpert)
    .map(({ name, account, verdict }) => {
      // A local name is not a GitHub login, and must not mention whoever has that login.
      const who =
        account === "github" && /^[\w-]+$/.test(name) ? `@${name}` : `\`${name.replace(/[`\r\n]/g, "")}\``;
      return `- ${who}: ${wordsAsMarkdown(wording, verdict, "name")}`;
    });
  return [DISPUTE_MARKER, "The experts disagree about this finding:", "", ...lines].join("\n");
}
