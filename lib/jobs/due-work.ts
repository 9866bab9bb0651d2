import { forgetLapsedLeases } from "@/lib/db/engine/leases";
import { allProjects } from "@/lib/db/projects/projects";
import { forgetOldImports } from "@/lib/db/runs/imports";
import { isImporting } from "@/lib/db/runs/lease";
import { expireBranches } from "@/lib/ingest/runs/expire-branches";
import { forgetLapsedUploads } from "@/lib/ingest/source/upload-source";
import { RECOMPUTE } from "@/lib/projects/consensus/recompute";
import { enqueueIfDue } from "@/lib/projects/upkeep";
import { enqueueSnapshots } from "@/lib/report/snapshots";
import { PREPARE } from "@/lib/review/prepare-findings";
import { enqueueIndexing } from "@/lib/review/source/index-source";
import { enqueueDueSync } from "@/lib/sync/scheduled-work";

/** Runs at each start and once a minute. It reads only the data, so a job that was lost is queued again. */
export async function enqueueDueWork(): Promise<void> {
  await enqueueDueSync();
  for (const project of await allProjects()) {
    // Their results would be out of date at once, and the import ends by queueing them.
    if (await isImporting(project.id)) continue;
    await enqueueIfDue(RECOMPUTE, project);
    await enqueueIfDue(PREPARE, project);
  }
  await enqueueIndexing();
  await enqueueSnapshots();
  await forgetLapsedLeases();
  await forgetLapsedUploads();
  await forgetOldImports();
  await expireBranches();
}
