import { type Caller, requireAccess } from "@/lib/accounts/access";
import { updateTracker } from "@/lib/db/trackers/trackers";
import { approvePreview, requireSwept } from "./labels/switch-writes";
import { requestSync } from "./sync-project";

/** Ends the hold that a restore puts on a tracker. Labels go on too if they were on, given the preview's key. */
export async function resumeWrites(caller: Caller, slug: string, input: unknown): Promise<void> {
  const { project } = await requireAccess(caller, slug, "owner");
  requireSwept(project);
  if (project.tracker?.writes === "paused") await approvePreview(project.id, input);
  else await updateTracker(project.id, { isHeld: false });
  await requestSync(caller, slug);
}
