import { enqueue } from "@/lib/db/engine/jobs";
import { reviewersWithDuePushes } from "@/lib/db/trackers/pushes";
import { listTrackers } from "@/lib/db/trackers/trackers";
import { sweepTracker } from "./sweep-tracker";

/** Queues the pushes, sweeps and labels that the stored state calls for. */
export async function enqueueDueSync(): Promise<void> {
  for (const reviewerId of await reviewersWithDuePushes()) await enqueue("push", reviewerId);
  for (const { projectId, nextSweepAt, writes } of await listTrackers()) {
    if (nextSweepAt <= new Date()) await enqueue("sweep", projectId);
    if (writes === "on") await enqueue("labels", projectId);
  }
}

export const sweepIfDue = (projectId: number, signal: AbortSignal): Promise<void> =>
  sweepTracker(projectId, { signal, onlyIfDue: true });
