import { workJobs } from "@/lib/db/engine/jobs";
import { RECOMPUTE } from "@/lib/projects/consensus/recompute";
import { runUpkeepIfDue } from "@/lib/projects/upkeep";
import { refreshSnapshots } from "@/lib/report/snapshots";
import { PREPARE } from "@/lib/review/prepare-findings";
import { indexProject } from "@/lib/review/source/index-source";
import { writeLabels } from "@/lib/sync/labels/write-labels";
import { pushVotes } from "@/lib/sync/push-votes";
import { refreshFinding } from "@/lib/sync/refresh-finding";
import { sweepIfDue } from "@/lib/sync/scheduled-work";
import { enqueueDueWork } from "./due-work";

/** Returns the function that stops the jobs. */
export const startJobs = (): Promise<() => Promise<void>> =>
  workJobs(
    {
      push: pushVotes,
      refresh: refreshFinding,
      sweep: sweepIfDue,
      labels: writeLabels,
      recompute: (projectId, signal) => runUpkeepIfDue(RECOMPUTE, projectId, signal),
      prepare: (projectId, signal) => runUpkeepIfDue(PREPARE, projectId, signal),
      index: indexProject,
      snapshot: refreshSnapshots,
    },
    enqueueDueWork,
  );
