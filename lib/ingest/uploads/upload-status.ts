import { z } from "zod";
import type { ErrorCode } from "@/lib/errors";
import type { ImportSummary } from "@/lib/ingest/summary";

const count = z.int();

export const importSummary = z.object({
  created: count,
  updated: count,
  unchanged: count,
  skipped: count,
  failed: z.array(z.object({ item: z.string(), reason: z.string() })),
  noLongerReported: count.optional(),
  fixed: count.optional().describe("Those of them whose flagged code is changed or gone"),
  coverage: z.object({ files: count, statements: count, covered: count }).optional(),
  source: z.object({ files: count, new: count, tooLarge: count }).optional(),
  notes: z.array(z.string()).optional(),
}) satisfies z.ZodType<ImportSummary>;

export const uploadStatus = z.object({
  id: z.string(),
  project: z.string(),
  state: z
    .enum(["running", "done", "failed", "cut_short"])
    .describe(
      "`cut_short`: its process ended first. What it stored stays, and sending it again completes it",
    ),
  startedAt: z.string(),
  summary: importSummary.describe("The counts so far"),
  waiting: z
    .object({ held: count, unreadable: count })
    .optional()
    .describe("Once it has ended: the project's issues that wait for a maintainer, from any import"),
  runs: z.array(z.int()).describe("The ids of its runs"),
  error: z.object({ code: z.string(), message: z.string() }).nullable().describe("Why it is not done"),
});
export type UploadStatus = z.output<typeof uploadStatus>;

export const CUT_SHORT = {
  code: "unavailable" satisfies ErrorCode,
  message:
    "The import was cut short. What it stored is kept, and importing the same files again completes it.",
};
