import { z } from "zod";
import { countIf, queryRows, sql } from "@/lib/db/engine/sql";
import { findingsOn, isDefaultBranch } from "@/lib/db/findings/on-branch";
import { RUN_BRANCH } from "@/lib/db/findings/run-conditions";

const analysis = z.object({
  /** In lower case, and `none` where there is none. */
  repository: z.string(),
  tool: z.string(),
  category: z.string().nullable(),
  /** That of its latest run. */
  toolVersion: z.string().nullable(),
  reported: z.int(),
  noLongerReported: z.int(),
});
export type BranchAnalysis = z.output<typeof analysis>;

/** Each tool and category that has a run or a finding on a branch, by repository and oldest first. */
export function listAnalyses(projectId: number, branch: string | undefined): Promise<BranchAnalysis[]> {
  const name = sql`${branch}::text`;
  const isOnBranch =
    branch === undefined
      ? sql`${RUN_BRANCH} IS NULL`
      : sql`(r.branch = ${name} OR (r.branch IS NULL AND ${isDefaultBranch(name, sql`r`)}))`;
  return queryRows(
    analysis,
    sql`
    SELECT lower(coalesce(repository, 'none')) AS repository, tool, category,
      (array_agg("toolVersion" ORDER BY "createdAt" DESC) FILTER (WHERE "isReported" IS NULL))[1] AS "toolVersion",
      ${countIf(sql`"isReported"`)} AS reported,
      ${countIf(sql`NOT "isReported"`)} AS "noLongerReported"
    FROM (
      SELECT f.repository, f.tool, f.category, NULL AS "toolVersion", f."isReported", f."createdAt"
      FROM ${findingsOn({ branch })} WHERE f."projectId" = ${projectId} AND f.admission = 'accepted'
      UNION ALL SELECT r.repository, r.tool, r.category, r."toolVersion", NULL, r."createdAt"
      FROM "Run" r WHERE r."projectId" = ${projectId} AND r."finishedAt" IS NOT NULL AND ${isOnBranch}) known
    GROUP BY 1, 2, 3 ORDER BY min("createdAt"), 1, 2, 3`,
  );
}
