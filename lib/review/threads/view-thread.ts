import type { Caller } from "@/lib/accounts/access";
import { type CommentRow, findSuggested, listComments } from "@/lib/db/findings/comments";
import type { FindingRow } from "@/lib/db/findings/findings";
import { markRead } from "@/lib/db/findings/inbox";
import { accountKindOf } from "@/lib/db/people/account-kind";
import { isAboutOlderCode } from "@/lib/finding/revisions";
import { renderMarkdown } from "@/lib/formats/markdown";
import { requireThreadAccess, revealsThread } from "./thread-access";

export type Thread = Awaited<ReturnType<typeof viewThread>>;
export type ShownComment = ReturnType<typeof describeComment>;

type Seen = { finding: FindingRow; reviewer: { id: number } };

export const describeComment = (comment: CommentRow, { finding, reviewer }: Seen) => ({
  id: comment.id,
  author: comment.author.name,
  account: accountKindOf(comment.author),
  isOwn: comment.authorId === reviewer.id,
  body: comment.body,
  html: renderMarkdown(comment.body),
  line: comment.line,
  revision: comment.revision,
  isAboutOlderCode: isAboutOlderCode(finding, comment.revision),
  createdAt: comment.createdAt.toISOString(),
  editedAt: comment.editedAt?.toISOString() ?? null,
});

/** A withheld thread looks the same whether or not it has comments. */
export async function viewThread(caller: Caller, findingId: string) {
  const access = await requireThreadAccess(caller, findingId, "to read");
  if (!(await revealsThread(access, findingId))) return { isWithheld: true, items: [], names: [] };
  const { project, reviewer } = access;
  const comments = await listComments(findingId);
  // What a program has fetched, its owner has not read.
  if (!caller.scope && comments.length > 0)
    await markRead(
      { reviewerId: reviewer.id, findingId },
      comments.map(({ id }) => id),
    );
  const others = (await findSuggested(project, findingId)).filter(({ id }) => id !== reviewer.id);
  return {
    isWithheld: false,
    items: comments.map((comment) => describeComment(comment, access)),
    names: [...new Set(others.map(({ name }) => name))],
  };
}
