// What may be written to an issue: whatever a new vote on it calls for, and otherwise only the steps that were named.
import type { Approval, MirroredIssue } from "@/lib/db/trackers/mirrors";
import type { IssuePlan } from "./plan";

const ANY_STEP = "*";
const adding = (label: string) => `+${label.toLowerCase()}`;
const removing = (label: string) => `-${label.toLowerCase()}`;

/** Every preview announces it for the issues that come later. */
const FOR_NEW_ISSUES = adding("fresh");

export const COMMENT_STEP = "comment";

export const stepsOf = ({ add, remove, state, comment }: IssuePlan): string[] => [
  ...add.map(adding),
  ...remove.map(removing),
  ...(state ? [state] : []),
  ...(comment ? [COMMENT_STEP] : []),
];

export const allows = ({ approvedSteps }: Approval, step: string): boolean =>
  approvedSteps.includes(ANY_STEP) || approvedSteps.includes(step);

export function approvedPart({ add, remove, state, comment }: IssuePlan, approval: Approval): IssuePlan {
  return {
    add: add.filter((label) => allows(approval, adding(label))),
    remove: remove.filter((label) => allows(approval, removing(label))),
    state: state && allows(approval, state) ? state : null,
    comment: comment && allows(approval, COMMENT_STEP),
  };
}

/** `goal` is the issue's `goalKey`. */
export type PlannedIssue = { issue: MirroredIssue; plan: IssuePlan; goal: string };

const approving = ({ issue, goal }: PlannedIssue, approvedSteps: string[]): Approval => ({
  seenVoteVersion: issue.voteVersion,
  approvedKey: goal,
  approvedSteps,
});

export const approvalByPreview = (planned: PlannedIssue): Approval =>
  approving(planned, stepsOf(planned.plan));

export const hasNewVote = ({ issue }: PlannedIssue): boolean => issue.voteVersion !== issue.seenVoteVersion;

/** `wereSkillsRelearned`: new votes on other findings have changed what this one's votes weigh. */
export function approvalWithoutPreview(planned: PlannedIssue, wereSkillsRelearned: boolean): Approval {
  const { issue, plan, goal } = planned;
  const steps = stepsOf(plan);
  const hasMoved = goal !== issue.approvedKey;
  if (hasNewVote(planned)) {
    // After a write whose answer was lost, the stored labels can show nothing to do although there is.
    const mayDiffer = hasMoved || steps.length > 0 || issue.approvedSteps.length > 0;
    return approving(planned, mayDiffer ? [ANY_STEP] : []);
  }
  if (!hasMoved) return approving(planned, issue.approvedSteps);
  if (issue.approvedKey === null)
    return approving(planned, steps.includes(FOR_NEW_ISSUES) ? [FOR_NEW_ISSUES] : []);
  return approving(planned, wereSkillsRelearned ? steps : []);
}
