// The promised routes on a finding's thread.
import { z } from "zod";
import { ACCOUNT_KINDS } from "@/lib/db/people/account-kind";
import { removeComment } from "@/lib/review/threads/remove-comment";
import { viewThread } from "@/lib/review/threads/view-thread";
import { commentInput, editComment, newCommentInput, postComment } from "@/lib/review/threads/write-comment";
import { jsonBody } from "./request-body";
import { route } from "./route";

const THREAD = "/api/v1/findings/:id/comments";

const comment = z.object({
  id: z.int(),
  author: z.string(),
  account: z.enum(ACCOUNT_KINDS),
  isOwn: z.boolean(),
  body: z.string().describe("Markdown"),
  html: z.string(),
  line: z.int().nullable(),
  revision: z.int(),
  isAboutOlderCode: z.boolean().describe("The code has changed since, so `line` is a line of other code"),
  createdAt: z.iso.datetime(),
  editedAt: z.iso.datetime().nullable(),
});

const thread = z.object({
  isWithheld: z
    .boolean()
    .describe("Until the caller votes or asks for the results. Both lists are then empty"),
  items: z.array(comment),
  names: z.array(z.string()).describe("Some of those who can be mentioned"),
});

export const COMMENT_ROUTES = [
  route("GET", THREAD, {
    handle: ({ caller, id }) => viewThread(caller, id),
    describe: { summary: "Its thread, oldest first. It is withheld like the results", answer: thread },
  }),
  route("POST", THREAD, {
    handle: async ({ caller, id, request }) => postComment(caller, id, await jsonBody(request)),
    costs: "comments",
    describe: { summary: "Add a comment to its thread", body: newCommentInput, answer: comment },
  }),
  route("PUT", `${THREAD}/:comment`, {
    handle: async ({ caller, id, comment, request }) =>
      editComment(caller, id, comment, await jsonBody(request)),
    costs: "comments",
    describe: {
      summary: "Replace the text and the line of the caller's comment",
      body: commentInput,
      answer: comment,
    },
  }),
  route("DELETE", `${THREAD}/:comment`, {
    handle: ({ caller, id, comment }) => removeComment(caller, id, comment),
    describe: { summary: "Delete the caller's comment, or as a maintainer anyone's" },
  }),
];
