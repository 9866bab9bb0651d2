import type { MirroredIssue } from "@/lib/db/trackers/mirrors";
import { digest } from "@/lib/finding/candidate";
import { isExpertsStatus } from "@/lib/finding/status";

const EMOJI = { bug: "-1", mitigated: "+1", desirable: "rocket" } as const;
const MANAGED = /^(?:fresh|reliable|(?:experts|community): :(?:-1|\+1|rocket|confused):)$/i;
const RELIABLE_FROM = 0.97;
const EXPERTS_TO_CLOSE = 2;

export type IssuePlan = {
  add: string[];
  remove: string[];
  state: "close" | "reopen" | null;
  comment: boolean;
};

function wantedLabels({ status, verdict, confidence }: MirroredIssue, isCalibrated: boolean): string[] {
  const emoji = verdict && (status === "crowd" || status === "expert") ? EMOJI[verdict] : "confused";
  if (status === "unreviewed") return ["fresh"];
  if (status === "open") return [];
  if (isExpertsStatus(status)) return [`experts: :${emoji}:`];
  const isReliable = status === "crowd" && isCalibrated && (confidence ?? 0) >= RELIABLE_FROM;
  return [`community: :${emoji}:`, ...(isReliable ? ["reliable"] : [])];
}

export const expertsHaveSpoken = ({ status }: MirroredIssue): boolean => isExpertsStatus(status);

/** To GitHub, "Fresh" and "fresh" are one label. */
const hasLabel = ({ labels }: MirroredIssue, name: string): boolean =>
  labels.some((label) => label.toLowerCase() === name);

/** TrackBot made its comment when it set this label. */
export const hasDisputeComment = (issue: MirroredIssue): boolean =>
  issue.hasCommented || (!issue.ownsExpertLabel && hasLabel(issue, "experts: :confused:"));

/** The difference between an issue as it is and as its finding's status would have it. */
export function planIssue(issue: MirroredIssue, isCalibrated: boolean): IssuePlan {
  const wanted = wantedLabels(issue, isCalibrated);
  // TrackBot's experts may not have been named here yet, so their label is not ours to take away.
  const isInherited = (label: string) =>
    /^experts:/i.test(label) && !expertsHaveSpoken(issue) && !issue.ownsExpertLabel;
  const expertsAgree =
    issue.status === "expert" &&
    issue.agreeingExperts >= EXPERTS_TO_CLOSE &&
    issue.agreeingExperts === issue.expertVotes;
  const closes = expertsAgree && issue.isOpen;
  const reopens = !expertsAgree && !issue.isOpen && issue.closedHere;
  return {
    add: wanted.filter((label) => !hasLabel(issue, label)),
    remove: issue.labels.filter(
      (label) => MANAGED.test(label) && !wanted.includes(label.toLowerCase()) && !isInherited(label),
    ),
    state: issue.personReopened ? null : closes ? "close" : reopens ? "reopen" : null,
    comment: issue.status === "disputed" && !hasDisputeComment(issue),
  };
}

export const countWrites = ({ add, remove, state, comment }: IssuePlan): number =>
  [add.length > 0, remove.length > 0, state !== null, comment].filter(Boolean).length;

/** Names the goal and not the steps, so it is the same while a plan is half carried out. */
export const goalKey = (issue: MirroredIssue, isCalibrated: boolean): string =>
  digest(wantedLabels(issue, isCalibrated), issue.agreeingExperts, issue.expertVotes);
