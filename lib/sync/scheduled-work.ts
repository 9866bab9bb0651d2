import { enqueue } from "@/lib/db/engine/jobs";
import { forgetLapsedLeases } from "@/lib/db/engine/leases";
import { reviewersWithDuePushes } from "@/lib/db/trackers/pushes";
import { listTrackers } from "@/lib/db/trackers/trackers";
import { sweepTracker } from "./sweep-tracker";

/** Finds from the stored state whatever is due, so that no failure or lost job leaves work undone. */
export async function enqueueDueWork(): Promise<void> {
  for (const reviewerId of await reviewersWithDuePushes()) await enqueue("push", reviewerId);
  for (const { projectId, nextSweepAt, writes } of await listTrackers()) {
    if (nextSweepAt <= new Date()) await enqueue("sweep", projectId);
    if (writes === "on") await enqueue("labels", projectId);
  }
  await forgetLapsedLeases();
}

export const sweepIfDue = (projectId: number, signal: AbortSignal): Promise<void> =>
  sweepTracker(projectId, { signal, onlyIfDue: true });
