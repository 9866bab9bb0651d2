import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import type { Reviewer } from "@/lib/db/people/reviewers";
import { roleIn, setStanding } from "@/lib/db/projects/participants";
import { hasRole, type Role } from "@/lib/finding/role";
import { logChanges, type Parties } from "./log-changes";

/** Never demotes: an invitation or a token for a lesser role leaves a greater one alone. */
export function raiseRole({ projectId, actorId }: Parties, member: Reviewer, role: Role): Promise<void> {
  return transaction(async () => {
    const before = await roleIn(projectId, member.id);
    if (member.isOwner || hasRole(before, role)) return;
    await setStanding(projectId, member.id, { role });
    await logChanges({ projectId, actorId, memberId: member.id }, { role: before }, { role });
    await enqueue("recompute", projectId);
  });
}
