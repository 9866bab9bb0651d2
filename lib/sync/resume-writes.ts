import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { transaction } from "@/lib/db/engine/client";
import { updateTracker } from "@/lib/db/trackers/trackers";
import { validate } from "@/lib/validate";
import { requireSwept, turnWritesOn } from "./labels/switch-writes";
import { requestSync } from "./sync-project";

/** Ends the hold that a restore puts on a tracker. Labels go on too if they were on, given the preview's key. */
export async function resumeWrites(caller: Caller, slug: string, input: unknown): Promise<void> {
  const { project } = await requireAccess(caller, slug, "owner");
  const { key } = validate(z.object({ key: z.string() }), input);
  requireSwept(project);
  await transaction(async () => {
    await updateTracker(project.id, { isHeld: false });
    if (project.tracker?.writes === "paused") await turnWritesOn(caller, slug, { key });
    await requestSync(caller, slug);
  });
}
