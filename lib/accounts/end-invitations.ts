import { deleteInvitations, listInvitationsBy } from "@/lib/db/people/credentials";
import { logChanges } from "./log-changes";

/** For a maker who is losing the right to invite. They are deleted, so that regaining it revives none. */
export async function endInvitations(
  where: { makerId: number; projectId?: number },
  actorId: number,
): Promise<void> {
  for (const { projectId, role } of await listInvitationsBy(where))
    await logChanges({ projectId, actorId }, { invitation: role }, { invitation: null });
  await deleteInvitations(where);
}
