import { AUDITS_TO_CALIBRATE } from "@/lib/consensus/calibration-bins";
import type { Project } from "@/lib/db/projects/projects";
import { findMirroredIssues, saveApprovals } from "@/lib/db/trackers/mirrors";
import { modelOf } from "@/lib/projects/consensus/derive-status";
import { countWrites, goalKey, planIssue } from "./plan";

export const isCalibrated = (project: Project): boolean => modelOf(project).audited >= AUDITS_TO_CALIBRATE;

/** Every issue on the tracker with its plan. `key` is null where there is nothing to do. */
export async function planTracker(project: Project) {
  return (await findMirroredIssues(project.id)).map((issue) => {
    const plan = planIssue(issue, isCalibrated(project));
    return { issue, plan, key: countWrites(plan) > 0 ? goalKey(issue, isCalibrated(project)) : null };
  });
}
export type PlannedIssue = Awaited<ReturnType<typeof planTracker>>[number];

/** A change that no new vote and no preview accounts for, such as one from a new threshold. */
export const isUnexplained = ({ issue, key }: PlannedIssue): boolean =>
  key !== null && key !== issue.approvedKey && issue.voteVersion === issue.seenVoteVersion;

export const approve = (planned: PlannedIssue[]): Promise<void> =>
  saveApprovals(
    planned
      .filter(({ issue, key }) => key !== issue.approvedKey || issue.voteVersion !== issue.seenVoteVersion)
      .map(({ issue, key }) => ({
        findingId: issue.id,
        seenVoteVersion: issue.voteVersion,
        approvedKey: key,
      })),
  );
