import { groupBy } from "@/lib/collections";
import { withLease } from "@/lib/db/engine/leases";
import { deleteBranch, listIdleBranches } from "@/lib/db/runs/branches";
import { isImporting, runsLease } from "@/lib/db/runs/lease";
import { deleteUnusedLocalSource } from "@/lib/db/source/local-sources";

const IDLE_DAYS = 30;

/** Forgets the branches that have had no run for a month. A project that is importing has its turn later. */
export async function expireBranches(): Promise<void> {
  for (const id of groupBy(await listIdleBranches(IDLE_DAYS), ({ projectId }) => projectId).keys()) {
    if (await isImporting(id)) continue;
    await withLease(runsLease(id), async () => {
      // A run may have come meanwhile.
      for (const branch of await listIdleBranches(IDLE_DAYS))
        if (branch.projectId === id) await deleteBranch(branch);
      await deleteUnusedLocalSource(id);
    });
  }
}
