import { enqueue, workJobs } from "@/lib/db/jobs";
import { withLease } from "@/lib/db/leases";
import { allProjects } from "@/lib/db/projects";
import { enqueueSnapshots, refreshSnapshots } from "@/lib/report/snapshots";
import { writeLabels } from "@/lib/sync/labels/write-labels";
import { pushVotes } from "@/lib/sync/push-votes";
import { refreshFinding } from "@/lib/sync/refresh-finding";
import { enqueueDueWork, sweepIfDue } from "@/lib/sync/scheduled-work";
import { runHeavyWork } from "./heavy-work";

/** Returns the function that stops the jobs. */
export async function startJobs(): Promise<() => Promise<void>> {
  // An upgrade may have outdated what was prepared, or a stop cut the job short.
  for (const { id } of await allProjects()) await enqueue("prepare", id);
  return workJobs(
    {
      push: pushVotes,
      refresh: refreshFinding,
      sweep: sweepIfDue,
      labels: writeLabels,
      refit: (projectId, signal) => runHeavyWork("refit", projectId, signal),
      prepare: (projectId, signal) =>
        withLease(`prepare ${projectId}`, (held) => runHeavyWork("prepare", projectId, held), signal),
      snapshot: (projectId, signal) =>
        refreshSnapshots(projectId, () => runHeavyWork("snapshot", projectId, signal)),
    },
    async () => {
      await enqueueDueWork();
      await enqueueSnapshots();
    },
  );
}
