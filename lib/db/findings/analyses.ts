import { insertRows } from "@/lib/db/engine/bulk";
import { isAmong, prepared } from "@/lib/db/engine/prepared";
import type { Analysis, Finding } from "@/lib/db/generated/client";

export const findAnalyses = (findingIds: string[]): Promise<Analysis[]> =>
  prepared`SELECT * FROM "Analysis" WHERE "findingId" ${isAmong(findingIds)}`;

export const saveAnalyses = (analyses: Analysis[]): Promise<void> =>
  insertRows("Analysis", analyses, ["findingId"]);

export type AnalysisInputs = Pick<Finding, "reportKey" | "goVersion" | "hasSource" | "localSource">;

/** A page of the accepted findings whose source keys come after the given one. */
export const listAnalysisInputs = (projectId: number, afterKey: string) =>
  prepared<AnalysisInputs & { id: string; sourceKey: string; storedKey: string | null }>`
    SELECT id, "sourceKey", "reportKey", "goVersion", "hasSource", "localSource",
      (SELECT key FROM "Analysis" WHERE "findingId" = f.id) AS "storedKey"
    FROM "Finding" f WHERE "projectId" = ${projectId} AND admission = 'accepted' AND "sourceKey" > ${afterKey}
    ORDER BY "sourceKey" LIMIT 500`;

export const findHighlight = async (key: string): Promise<string | undefined> =>
  (await prepared<{ tokens: string }>`SELECT tokens FROM "Highlight" WHERE key = ${key}`)[0]?.tokens;

export async function saveHighlight(key: string, tokens: string): Promise<void> {
  await prepared`INSERT INTO "Highlight" (key, tokens) VALUES (${key}, ${tokens}) ON CONFLICT DO NOTHING`;
}
