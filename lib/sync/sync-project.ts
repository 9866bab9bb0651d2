import { type Caller, requireAccess } from "@/lib/accounts/access";
import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import { getProject, type TrackerRow } from "@/lib/db/projects/projects";
import { makePushesDue, reviewersWithDuePushes, summarizePushes } from "@/lib/db/trackers/pushes";
import { describeProblem } from "@/lib/github/push-problems";
import { addNote } from "@/lib/ingest/summary";
import { recomputeConsensus } from "@/lib/projects/consensus/recompute";
import { requireTracker } from "./confirm-tracker";
import { writeLabels } from "./labels/write-labels";
import { pushVotes } from "./push-votes";
import { type SweepOptions, sweepTracker, wantSweep } from "./sweep-tracker";

async function pushAll(projectId: number): Promise<void> {
  await makePushesDue(projectId);
  for (const reviewerId of await reviewersWithDuePushes(projectId)) {
    let hasMore = true;
    while (hasMore) hasMore = await pushVotes(reviewerId);
  }
}

/** One full round, here and now. Returns the causes for which votes or labels are still waiting. */
export async function syncProject(
  caller: Caller,
  slug: string,
  options: SweepOptions = {},
): Promise<string[]> {
  const { project } = await requireAccess(caller, slug, "maintainer");
  requireTracker(project);
  await pushAll(project.id);
  await wantSweep(project.id);
  await sweepTracker(project.id, options);
  await pushAll(project.id);
  await recomputeConsensus(project.id);
  await writeLabels(project.id);
  const { tracker } = await getProject(project.id);
  if (options.summary && tracker?.writes === "on" && tracker.unapproved > 0) {
    addNote(
      options.summary,
      `${tracker.unapproved} issue(s) would change without a new vote, and wait until the owner has seen a new preview.`,
    );
  }
  if (tracker?.isHeld)
    return ["Nothing was written to GitHub: after a restore, the owner must resume that in the settings."];
  return whatIsWaiting(project.id, tracker);
}

async function whatIsWaiting(projectId: number, tracker: TrackerRow | null): Promise<string[]> {
  const causes = (await summarizePushes(projectId)).flatMap(({ problem, name, count }) => {
    if (!problem) return [];
    const { cause, remedy } = describeProblem(problem);
    return `${count} of ${name}'s votes ${count === 1 ? "is" : "are"} not on GitHub yet. ${cause} ${remedy}`;
  });
  if (tracker?.writes === "paused") causes.push("Labels are paused until the owner has seen a new preview.");
  if (tracker?.writes === "on" && tracker.writeProblem)
    causes.push(`Some labels are not written yet. ${tracker.writeProblem}`);
  return causes;
}

/** The same round, left to the jobs. */
export async function requestSync(caller: Caller, slug: string): Promise<void> {
  const { project } = await requireAccess(caller, slug, "maintainer");
  requireTracker(project);
  await transaction(async () => {
    await makePushesDue(project.id);
    for (const reviewerId of await reviewersWithDuePushes(project.id)) await enqueue("push", reviewerId);
    await wantSweep(project.id);
    await enqueue("sweep", project.id);
  });
}
