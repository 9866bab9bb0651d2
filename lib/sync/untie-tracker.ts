import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { ticked } from "@/lib/accounts/form-values";
import { logChanges } from "@/lib/accounts/log-changes";
import { transaction } from "@/lib/db/engine/client";
import { untilFree } from "@/lib/db/engine/leases";
import { lockImports } from "@/lib/db/findings/imports";
import { deleteTracker, deleteUntouchedFindings } from "@/lib/db/trackers/trackers";
import { changeAndRecompute } from "@/lib/projects/consensus/recompute";
import { validate } from "@/lib/validate";
import { requireTracker } from "./confirm-tracker";
import { sweepLease } from "./sweep-tracker";

/** Ends sync, and writes nothing to GitHub. Findings that stay keep their issues, so a new tie finds them again. */
export async function untieTracker(caller: Caller, slug: string, input: unknown): Promise<void> {
  const { project, reviewer } = await requireAccess(caller, slug, "owner");
  const { removesFindings } = validate(z.object({ removesFindings: ticked }), input);
  const tracker = requireTracker(project);
  await transaction(async () => {
    await deleteTracker(project.id);
    await logChanges(
      { projectId: project.id, actorId: reviewer.id },
      { tracker: tracker.name },
      { tracker: null },
    );
  });
  if (!removesFindings) return;
  // A sweep that is under way stops at its next page.
  await untilFree(sweepLease(project.id));
  await changeAndRecompute(project.id, async () => {
    await lockImports(project.id);
    await deleteUntouchedFindings(tracker);
  });
}
