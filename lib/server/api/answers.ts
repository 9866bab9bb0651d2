// The shapes of answers, for the OpenAPI document.
import { z } from "zod";
import { findingRecord } from "@/lib/finding/record";
import { ROLES } from "@/lib/finding/role";
import { VERDICTS } from "@/lib/finding/verdict";

const count = z.int();
export const voteAnswer = z.object({
  verdict: z.enum(VERDICTS).nullable(),
  reason: z.string().nullable(),
  line: z.int().nullable(),
  tags: z.array(z.string()),
  confidence: z.number().nullish().describe("Only for a model"),
  isStale: z.boolean().optional().describe("Only if a `revision` was sent. A stale vote does not count"),
});

export const questionAnswer = z.object({
  verdicts: z.record(z.enum(VERDICTS), z.object({ name: z.string(), meaning: z.string() })),
  tags: z.array(z.string()),
  guidelines: z
    .array(z.object({ isOfRule: z.boolean(), markdown: z.string() }))
    .describe("The rule's come first"),
});

export const findingsPage = z.object({
  items: z.array(findingRecord),
  nextCursor: z.string().nullable(),
  total: count,
  unknownFilters: z.array(z.string()).describe("The names in the query that were passed over"),
  counts: z.record(z.string(), z.array(z.object({ value: z.string(), count }))),
});

export const tokenAnswer = z.object({
  account: z.string(),
  project: z.string().nullable().describe("The only project that it opens"),
  role: z.enum(ROLES).nullable().describe("The most that it may do. Null for a session"),
  isCi: z.boolean(),
  projects: z.array(z.object({ slug: z.string(), isSample: z.boolean() })).describe("Those that it can read"),
});

export const healthAnswer = z.object({ status: z.literal("ok") });

export const errorAnswer = z.object({ error: z.object({ code: z.string(), message: z.string() }) });
