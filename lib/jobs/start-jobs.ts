import { enqueue, workJobs } from "@/lib/db/engine/jobs";
import { withLease } from "@/lib/db/engine/leases";
import { allProjects } from "@/lib/db/projects/projects";
import { recomputeConsensus } from "@/lib/projects/consensus/recompute";
import { relearn } from "@/lib/projects/consensus/relearn";
import { runHeavyWork } from "@/lib/projects/heavy-work";
import { enqueueSnapshots, refreshSnapshots } from "@/lib/report/snapshots";
import { prepareFindings } from "@/lib/review/prepare-findings";
import { writeLabels } from "@/lib/sync/labels/write-labels";
import { pushVotes } from "@/lib/sync/push-votes";
import { refreshFinding } from "@/lib/sync/refresh-finding";
import { enqueueDueWork, sweepIfDue } from "@/lib/sync/scheduled-work";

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
      relearn,
      refit: (projectId, signal) => runHeavyWork("refit", recomputeConsensus, { projectId, signal }),
      prepare: (projectId, signal) =>
        withLease(
          `prepare:${projectId}`,
          (held) => runHeavyWork("prepare", prepareFindings, { projectId, signal: held }),
          signal,
        ),
      snapshot: refreshSnapshots,
    },
    async () => {
      await enqueueDueWork();
      await enqueueSnapshots();
    },
  );
}
