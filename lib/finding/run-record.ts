import { z } from "zod";

const text = z.string().nullable();

export const runCounts = z.object({
  reported: z.int(),
  new: z.int(),
  returned: z.int(),
  fixed: z.int(),
  dropped: z.int().describe("No longer reported, though nothing shows that their code has changed"),
});

/** A run in the API. A field may be added, and never removed or renamed. */
export const runRecord = z.object({
  id: z.int(),
  tool: z.string(),
  toolVersion: text,
  category: text,
  repository: text,
  branch: text.describe("Null while the default branch has no name"),
  isOnDefaultBranch: z.boolean(),
  commit: text,
  sender: text.describe("Null for a caller who is not signed in, and once the account is deleted"),
  isPartial: z
    .boolean()
    .describe("It looked at only part of the code, or did not succeed, and closed nothing"),
  state: z.enum(["running", "finished", "cut-short"]),
  createdAt: z.iso.datetime(),
  finishedAt: z.iso.datetime().nullable(),
  counts: runCounts.describe("The filter `run` lists those reported, and with `change`, each of the others"),
});
export type RunRecord = z.output<typeof runRecord>;

export const runsPage = z.object({ items: z.array(runRecord), nextCursor: text });
export type RunsPage = z.output<typeof runsPage>;
