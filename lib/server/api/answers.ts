// The shapes of answers, for the OpenAPI document.
import { z } from "zod";
import { findingRecord } from "@/lib/finding/record";
import { VERDICTS } from "@/lib/finding/verdict";
import type { ImportSummary } from "@/lib/ingest/summary";

const count = z.int();
export const voteAnswer = z.object({
  verdict: z.enum(VERDICTS).nullable(),
  reason: z.string().nullable(),
  line: z.int().nullable(),
  isStale: z.boolean().optional().describe("Only if a `revision` was sent. A stale vote does not count"),
});

export const findingsPage = z.object({
  items: z.array(findingRecord),
  nextCursor: z.string().nullable(),
  total: count,
  counts: z.record(z.string(), z.array(z.object({ value: z.string(), count }))),
});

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

export const healthAnswer = z.object({ status: z.literal("ok") });

export const errorAnswer = z.object({ error: z.object({ code: z.string(), message: z.string() }) });
