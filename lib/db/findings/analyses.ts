import { z } from "zod";
import { insertRows } from "@/lib/db/engine/bulk";
import { db } from "@/lib/db/engine/client";
import { queryRow, sql } from "@/lib/db/engine/sql";
import type { Analysis, Finding } from "@/lib/db/generated/client";

export const findAnalyses = (findingIds: string[]): Promise<Analysis[]> =>
  db().analysis.findMany({ where: { findingId: { in: findingIds } } });

export const saveAnalyses = (analyses: Analysis[]): Promise<void> =>
  insertRows("Analysis", analyses, ["findingId"]);

export type AnalysisInputs = Pick<Finding, "reportKey" | "goVersion" | "hasSource" | "localSource">;

/** A page of the accepted findings whose source keys come after the given one. */
export const listAnalysisInputs = (projectId: number, afterKey: string) =>
  db().finding.findMany({
    where: { projectId, admission: "accepted", sourceKey: { gt: afterKey } },
    select: {
      id: true,
      sourceKey: true,
      reportKey: true,
      goVersion: true,
      hasSource: true,
      localSource: true,
      analysis: { select: { key: true } },
    },
    orderBy: { sourceKey: "asc" },
    take: 500,
  });

/** Changes whenever an import brings or alters the code of an accepted finding. */
export async function importedCodeKey(projectId: number): Promise<string> {
  const { key } = await queryRow(
    z.object({ key: z.string() }),
    sql`
    SELECT concat(count(*), ':', sum(hashtext(concat(id, "reportKey", "localSource")))) AS key
    FROM "Finding" WHERE "projectId" = ${projectId} AND admission = 'accepted'`,
  );
  return key;
}

export const findHighlight = async (key: string): Promise<string | undefined> =>
  (await db().highlight.findUnique({ where: { key }, select: { tokens: true } }))?.tokens;

export async function saveHighlight(key: string, tokens: string): Promise<void> {
  await db().highlight.createMany({ data: { key, tokens }, skipDuplicates: true });
}
