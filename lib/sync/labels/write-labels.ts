import { withLease } from "@/lib/db/engine/leases";
import { findProject } from "@/lib/db/projects/projects";
import { findMirroredIssues } from "@/lib/db/trackers/mirrors";
import { reviewersWithDuePushes } from "@/lib/db/trackers/pushes";
import { updateTracker } from "@/lib/db/trackers/trackers";
import { AppError } from "@/lib/errors";
import { serverGithub } from "@/lib/github/client";
import { failedWith, isMissing } from "@/lib/github/failure";
import { markIssueGone } from "@/lib/sync/confirm-tracker";
import { approveChanges, isCalibrated } from "./pending";
import { goalKey } from "./plan";
import { writeIssue } from "./write-issue";

/**
 * Does TrackBot's work, if the owner has turned that on. What stops it is stored for the settings page,
 * and what is left undone is found again by the next run.
 */
export function writeLabels(projectId: number, stop?: AbortSignal): Promise<void> {
  const run = async (signal: AbortSignal) => {
    try {
      await writePending(projectId, signal);
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      await updateTracker(projectId, { writeProblem: error.message });
    }
  };
  return withLease(`labels:${projectId}`, run, stop);
}

async function writePending(projectId: number, signal: AbortSignal): Promise<void> {
  const isOn = async () => {
    const current = await findProject({ id: projectId });
    return current?.tracker?.writes === "on" && !current.archivedAt;
  };
  const pending = (await isOn()) && (await approveChanges(projectId, signal));
  const project = await findProject({ id: projectId });
  if (!pending || !project?.tracker) return;
  if (project.tracker.isArchived) throw new AppError("conflict", "The tracker is archived.");

  const github = serverGithub(signal);
  let writeProblem: string | null = null;
  // A round that was cut short goes on counting from where it stopped.
  const { writesDone } = project.tracker;
  for (const [index, { issue, goal }] of pending.entries()) {
    await updateTracker(projectId, {
      writesDone: writesDone + index,
      writesTotal: writesDone + pending.length,
    });
    // A long run must notice that it was turned off, that a reaction is waiting, or that the goal has moved.
    if (!(await isOn()) || (await reviewersWithDuePushes(projectId)).length > 0) return;
    const [current] = await findMirroredIssues(projectId, issue.id);
    if (!current || goalKey(current, isCalibrated(project)) !== goal) continue;
    try {
      await writeIssue(github, project.tracker, current, isCalibrated(project));
    } catch (error) {
      if (isMissing(error, "issue")) await markIssueGone(github, project.tracker, issue.id);
      // One issue that refuses a write must not hold up the rest.
      else if (failedWith(error, "refused")) writeProblem = `#${issue.number}: ${error.message}`;
      else throw error;
    }
  }
  await updateTracker(projectId, { writeProblem, writesDone: 0, writesTotal: 0 });
}
