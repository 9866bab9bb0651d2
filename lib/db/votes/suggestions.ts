import { z } from "zod";
import { db } from "@/lib/db/engine/client";
import { isAmong, prepared, queryRows, type Sql, sql } from "@/lib/db/engine/sql";
import type { Suggestion } from "@/lib/db/generated/client";
import { VERDICTS } from "@/lib/finding/verdict";

/** The suggestion `s` is about the code that the finding `f` has now. */
export const IS_CURRENT_SUGGESTION = sql`(s.revision >= f."codeRevision" OR s.revision = ANY(f."sameCodeRevisions"))`;

/** The current suggestions `s` of the models `m` that are not excluded, on the findings `f`. */
export const SUGGESTIONS = sql`
  "Suggestion" s JOIN "Finding" f ON f.id = s."findingId" AND ${IS_CURRENT_SUGGESTION}
  JOIN "Reviewer" m ON m.id = s."modelId" AND NOT EXISTS (
    SELECT FROM "Participant" WHERE "projectId" = f."projectId" AND "reviewerId" = m.id AND "isExcluded")`;

export async function saveSuggestion(suggestion: Suggestion): Promise<void> {
  const { findingId, modelId } = suggestion;
  await db().suggestion.upsert({
    where: { findingId_modelId: { findingId, modelId } },
    create: suggestion,
    update: suggestion,
    select: { findingId: true },
  });
}

export async function deleteSuggestion(findingId: string, modelId: number): Promise<void> {
  await db().suggestion.deleteMany({ where: { findingId, modelId } });
}

const suggestion = z.object({
  findingId: z.string(),
  model: z.string(),
  verdict: z.enum(VERDICTS),
  confidence: z.number().nullable(),
  reason: z.string().nullable(),
  line: z.int().nullable(),
});
export type SuggestionRow = z.output<typeof suggestion>;

const selectWhere = (condition: Sql) => sql`
  SELECT s."findingId", m.name AS model, s.verdict, s.confidence, s.reason, s.line
  FROM ${SUGGESTIONS} WHERE ${condition} ORDER BY m.name, s."findingId"`;

/** By the models' names. */
export const suggestionsOn = (findingIds: string[]): Promise<SuggestionRow[]> =>
  queryRows(suggestion, prepared(selectWhere(sql`s."findingId" ${isAmong(findingIds)}`)));

/** Without their reasons, which could be long. */
export const suggestionsIn = (projectId: number, modelId?: number) =>
  queryRows(
    suggestion.omit({ reason: true, line: true }),
    sql`
    SELECT s."findingId", m.name AS model, s.verdict, s.confidence FROM ${SUGGESTIONS}
    WHERE f."projectId" = ${projectId} AND m.id = coalesce(${modelId ?? null}::int, m.id) ORDER BY m.name, s."findingId"`,
  );
