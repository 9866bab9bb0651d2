import type { Caller } from "@/lib/accounts/access";
import { logChanges } from "@/lib/accounts/log-changes";
import { transaction } from "@/lib/db/engine/client";
import { deleteComment } from "@/lib/db/findings/comments";
import { AppError } from "@/lib/errors";
import { lockFinding } from "@/lib/review/lock-finding";
import { noSuchComment, requireComment, requireThreadAccess, revealsThread } from "./thread-access";

/** Its author may, even while the thread is withheld from them. So may a maintainer, which is logged. */
export async function removeComment(caller: Caller, findingId: string, commentId: string): Promise<void> {
  const access = await requireThreadAccess(caller, findingId);
  const { project, reviewer, role } = access;
  const isRevealed = await revealsThread(access, findingId);
  await transaction(async () => {
    await lockFinding(findingId);
    const { id, authorId } = await requireComment(findingId, commentId);
    const isOwn = authorId === reviewer.id;
    if (!isOwn && role !== "maintainer") {
      // A refusal would show that a withheld thread has comments.
      if (!isRevealed) throw noSuchComment();
      throw new AppError("forbidden", "Only its author or a maintainer can delete a comment.");
    }
    await deleteComment(id);
    const parties = { projectId: project.id, actorId: reviewer.id, memberId: authorId, findingId };
    if (!isOwn) await logChanges(parties, {}, { removedComment: true });
  });
}
