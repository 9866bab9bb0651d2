import { z } from "zod";
import { transaction } from "@/lib/db/engine/client";
import { saveSuggestion } from "@/lib/db/votes/suggestions";
import { isAboutOlderCode } from "@/lib/finding/revisions";
import type { Verdict } from "@/lib/finding/verdict";
import { lockFinding } from "./lock-finding";

export const confidenceInput = z.object({
  confidence: z
    .number()
    .min(0)
    .max(1)
    .nullable()
    .default(null)
    .describe("From a model: the chance that its verdict is right, from 0 to 1"),
});

type Suggested = { verdict: Verdict; confidence: number | null; reason: string | null; line: number | null };

/** A model's vote. It touches no vote, status or visit, so nothing counts it, pushes it or waits for it. */
export const suggestVerdict = (findingId: string, modelId: number, suggested: Suggested, revision?: number) =>
  transaction(async () => {
    const finding = await lockFinding(findingId, revision);
    const seen = revision ?? finding.revision;
    await saveSuggestion({ findingId, modelId, ...suggested, revision: seen, changedAt: new Date() });
    const answer = { ...suggested, tags: [] };
    return revision === undefined ? answer : { ...answer, isStale: isAboutOlderCode(finding, revision) };
  });
