import { isDeepStrictEqual } from "node:util";
import { AUDITS_TO_CALIBRATE } from "@/lib/consensus/calibration-bins";
import { transaction } from "@/lib/db/engine/client";
import { getProject, type Project } from "@/lib/db/projects/projects";
import { type Approval, findMirroredIssues, saveApprovals } from "@/lib/db/trackers/mirrors";
import { updateTracker } from "@/lib/db/trackers/trackers";
import { modelOf } from "@/lib/projects/consensus/derive-status";
import { RECOMPUTE } from "@/lib/projects/consensus/recompute";
import { betweenUpkeeps } from "@/lib/projects/upkeep";
import { allows, approvalWithoutPreview, hasNewVote, type PlannedIssue, stepsOf } from "./approval";
import { goalKey, planIssue } from "./plan";

const MOST_CHANGES_WITHOUT_A_VOTE = 50;

export const isCalibrated = (project: Project): boolean => modelOf(project).audited >= AUDITS_TO_CALIBRATE;

/** Every issue on the tracker with its plan, as the last whole recompute left them, and that recompute's `dataKey`. */
export function planTracker(projectId: number, signal?: AbortSignal) {
  const plan = async (dataKey: string | null) => {
    const calibrated = isCalibrated(await getProject(projectId));
    const planned = (await findMirroredIssues(projectId)).map(
      (issue): PlannedIssue => ({
        issue,
        plan: planIssue(issue, calibrated),
        goal: goalKey(issue, calibrated),
      }),
    );
    return { planned, dataKey };
  };
  return betweenUpkeeps(RECOMPUTE, projectId, plan, signal);
}

type Approved = PlannedIssue & { approval: Approval };

export function saveNewApprovals(approved: Approved[]): Promise<void> {
  const isNew = ({ issue, approval }: Approved) => !isDeepStrictEqual(issue, { ...issue, ...approval });
  return saveApprovals(
    approved.filter(isNew).map(({ issue, approval }) => ({ findingId: issue.id, ...approval })),
  );
}

const exceeds = (approval: Approval, { plan }: PlannedIssue) =>
  stepsOf(plan).some((step) => !allows(approval, step));

/** Returns the issues that have something approved to write, or null if so much has changed that writes pause. */
export async function approveChanges(projectId: number, signal: AbortSignal): Promise<Approved[] | null> {
  const { planned, dataKey } = await planTracker(projectId, signal);
  const { tracker } = await getProject(projectId);
  if (tracker?.writes !== "on") return null;
  const withoutVote = planned.filter((entry) => !hasNewVote(entry) && exceeds(entry.issue, entry));
  if (withoutVote.length > MOST_CHANGES_WITHOUT_A_VOTE) {
    await updateTracker(projectId, { writes: "paused" });
    return null;
  }
  const approved = planned.map((entry) => ({
    ...entry,
    approval: approvalWithoutPreview(entry, dataKey !== tracker.seenDataKey),
  }));
  const unapproved = approved.filter((entry) => exceeds(entry.approval, entry)).length;
  await transaction(async () => {
    await saveNewApprovals(approved);
    await updateTracker(projectId, { seenDataKey: dataKey, unapproved });
  });
  return approved.filter(({ approval }) => approval.approvedSteps.length > 0);
}
