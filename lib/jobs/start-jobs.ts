import { type JobHandlers, workJobs } from "@/lib/db/engine/jobs";
import { findProject } from "@/lib/db/projects/projects";
import { AppError } from "@/lib/errors";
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

/** Archiving or deleting a project stops its jobs by making them fail, which is then no fault. */
const onProject = (job: JobHandlers["sweep"]) => (projectId: number, signal: AbortSignal) =>
  job(projectId, signal).catch(async (error) => {
    const project = await findProject({ id: projectId });
    if (project && !(project.archivedAt && error instanceof AppError)) throw error;
  });

/** Returns the function that stops the jobs. */
export const startJobs = (): Promise<() => Promise<void>> =>
  workJobs(
    {
      push: pushVotes,
      refresh: refreshFinding,
      sweep: onProject(sweepIfDue),
      labels: onProject(writeLabels),
      recompute: onProject((projectId, signal) => runUpkeepIfDue(RECOMPUTE, projectId, signal)),
      prepare: onProject((projectId, signal) => runUpkeepIfDue(PREPARE, projectId, signal)),
      index: onProject(indexProject),
      snapshot: onProject(refreshSnapshots),
    },
    enqueueDueWork,
  );
