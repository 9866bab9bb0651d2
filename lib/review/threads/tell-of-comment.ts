import { type CommentRow, findEarlierAuthorIds, findMentionable } from "@/lib/db/findings/comments";
import { setCommentItems } from "@/lib/db/findings/inbox";
import type { Project } from "@/lib/db/projects/projects";
import { AppError } from "@/lib/errors";
import { mentionedIn } from "@/lib/finding/mentions";
import { plainTextOf } from "@/lib/formats/markdown";

const MOST_MENTIONS = 20;

/** In the transaction that wrote it: puts it in the inboxes of those whom it mentions, and of those who wrote before it. */
export async function tellOfComment(project: Project, comment: CommentRow): Promise<void> {
  // In code, an at sign begins a decorator or an annotation.
  const prose = plainTextOf(comment.body, { withCode: false });
  const mentioned = prose.includes("@") ? mentionedIn(prose, await findMentionable(project)) : [];
  if (mentioned.length > MOST_MENTIONS)
    throw new AppError("invalid_input", `A comment can mention at most ${MOST_MENTIONS} people.`);
  const kinds = new Map<number, "reply" | "mention">();
  for (const id of await findEarlierAuthorIds(comment)) kinds.set(id, "reply");
  for (const { id } of mentioned) kinds.set(id, "mention");
  kinds.delete(comment.authorId);
  await setCommentItems(comment, kinds);
}
