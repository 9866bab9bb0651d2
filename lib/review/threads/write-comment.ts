import { z } from "zod";
import type { Caller } from "@/lib/accounts/access";
import { transaction } from "@/lib/db/engine/client";
import {
  type CommentRow,
  countComments,
  findComment,
  insertComment,
  updateComment,
} from "@/lib/db/findings/comments";
import { findParticipant } from "@/lib/db/projects/participants";
import { AppError } from "@/lib/errors";
import { storable } from "@/lib/finding/text";
import { lockFinding, seenRevision } from "@/lib/review/lock-finding";
import { validate } from "@/lib/validate";
import { tellOfComment } from "./tell-of-comment";
import { requireComment, requireThreadAccess, revealsThread } from "./thread-access";
import { describeComment, type ShownComment } from "./view-thread";

const MOST_CHARACTERS = 10_000;
/** A thread is rendered and sent whole. */
const MOST_COMMENTS = 500;

export const commentInput = z.object({
  body: z
    .string()
    .max(MOST_CHARACTERS, "A comment has at most 10,000 characters.")
    .regex(/\S/, "A comment cannot be empty.")
    // Spaces at the start may be the indent of a block of code.
    .transform((text) => storable(text.trimEnd()))
    .describe("Markdown. `@name` mentions someone"),
  line: z
    .int32()
    .positive()
    .nullable()
    .default(null)
    .describe("The line of the finding's file that it points at"),
  revision: seenRevision.describe("The one whose code the writer saw"),
});

export const newCommentInput = commentInput.extend({
  key: z
    .string()
    .regex(/^[\w-]{1,64}$/, "A key has 1 to 64 letters, digits, hyphens or underscores.")
    .optional()
    .describe(
      "Any name for the comment. Sending under that name again replaces it, and stores no second one",
    ),
});

export async function postComment(caller: Caller, findingId: string, input: unknown): Promise<ShownComment> {
  const access = await requireWriter(caller, findingId);
  const { key: given, ...written } = validate(newCommentInput, input);
  const authorId = access.reviewer.id;
  const key = given && `${authorId}:${given}`;
  return transaction(async () => {
    const finding = await lockFinding(findingId, written.revision);
    const wording = { ...written, revision: written.revision ?? finding.revision };
    const sent = key && (await findComment(findingId, { key }));
    if (!sent && (await countComments(findingId)) >= MOST_COMMENTS)
      throw new AppError("conflict", `This thread is full: it has ${MOST_COMMENTS} comments.`);
    const comment = await (sent
      ? reword(sent, wording)
      : insertComment({ ...wording, findingId, authorId, key }));
    await tellOfComment(access.project, comment);
    return describeComment(comment, access);
  });
}

export async function editComment(
  caller: Caller,
  findingId: string,
  commentId: string,
  input: unknown,
): Promise<ShownComment> {
  const access = await requireWriter(caller, findingId);
  const written = validate(commentInput, input);
  return transaction(async () => {
    const finding = await lockFinding(findingId, written.revision);
    const stored = await requireComment(findingId, commentId);
    if (stored.authorId !== access.reviewer.id)
      throw new AppError("forbidden", "Only its author can edit a comment.");
    const comment = await reword(stored, { ...written, revision: written.revision ?? finding.revision });
    await tellOfComment(access.project, comment);
    return describeComment(comment, access);
  });
}

async function requireWriter(caller: Caller, findingId: string) {
  const access = await requireThreadAccess(caller, findingId);
  if (!(await revealsThread(access, findingId)))
    throw new AppError("forbidden", "Vote on this finding, or ask to see its results, before you comment.");
  // Anyone who signs in is a public project's reviewer, so nothing else could stop them.
  if ((await findParticipant(access.project.id, access.reviewer.id))?.isExcluded)
    throw new AppError(
      "forbidden",
      "A maintainer has excluded you from this project, so you cannot comment.",
    );
  return access;
}

/** A line that is left as it was stays a line of the code of that time. */
async function reword(
  stored: CommentRow,
  { body, line, revision }: Pick<CommentRow, "body" | "line" | "revision">,
) {
  if (body === stored.body && line === stored.line) return stored;
  return updateComment(stored.id, {
    body,
    editedAt: new Date(),
    ...(line !== stored.line && { line, revision }),
  });
}
