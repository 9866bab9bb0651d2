import { type Access, type Caller, type Purpose, requireFinding } from "@/lib/accounts/access";
import { rowId } from "@/lib/accounts/form-values";
import { type CommentRow, findComment } from "@/lib/db/findings/comments";
import { visibilityOf } from "@/lib/db/findings/search";
import { AppError } from "@/lib/errors";
import { beforeShowingResults, blindViewer } from "@/lib/review/viewer";

/** Threads are for people who are signed in. */
export async function requireThreadAccess(caller: Caller, findingId: string, purpose?: Purpose) {
  const access = await requireFinding(caller, findingId, "reviewer", purpose);
  if (access.reviewer.isModel) throw new AppError("forbidden", "A model never sees or writes comments.");
  return access;
}

/** A thread is withheld like the results, so asking for it makes the caller's vote final. */
export async function revealsThread(access: Access, findingId: string): Promise<boolean> {
  await beforeShowingResults(access, findingId);
  return (await visibilityOf(findingId, blindViewer(access))).isRevealed;
}

/** `commentId` is as an address gives it. */
export async function requireComment(findingId: string, commentId: string): Promise<CommentRow> {
  const { data: id } = rowId.safeParse(commentId);
  const comment = id === undefined ? null : await findComment(findingId, { id });
  if (!comment) throw noSuchComment();
  return comment;
}

export const noSuchComment = () =>
  new AppError("not_found", "There is no such comment. It may have been deleted.");
