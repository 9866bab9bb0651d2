import { z } from "zod";
import { queryRows, sql } from "@/lib/db/engine/sql";
import { RUN_BRANCH } from "@/lib/db/findings/run-conditions";
import { isMeasured, type Scope } from "@/lib/db/findings/scope";

const text = z.string().nullable();
const source = z.object({
  tool: z.string(),
  toolVersion: text,
  repository: text,
  commit: text,
  findings: z.int(),
});
export type Source = z.output<typeof source>;

/**
 * What was analyzed, and by what, with how many findings are measured. The latest run on the default branch speaks for
 * a series. Findings that came from no run give their own commits.
 */
export const listSources = (project: Scope): Promise<Source[]> =>
  queryRows(
    source,
    sql`
    WITH latest AS (
      SELECT DISTINCT ON (r.series, r.tool) r.series, r.tool, r."toolVersion", r.repository, r.commit FROM "Run" r
      WHERE r."projectId" = ${project.id} AND r."finishedAt" IS NOT NULL AND ${RUN_BRANCH} IS NULL
      ORDER BY r.series, r.tool, r.id DESC),
    counted AS (
      SELECT f.series, f.tool, f.repository, f.commit, count(*) AS findings FROM "Finding" f
      WHERE ${isMeasured(project)} GROUP BY 1, 2, 3, 4)
    SELECT coalesce(r.tool, f.tool) AS tool, r."toolVersion", coalesce(r.repository, f.repository) AS repository,
      coalesce(r.commit, f.commit) AS commit, coalesce(sum(f.findings), 0)::int AS findings
    FROM counted f FULL JOIN latest r ON r.series = f.series AND r.tool = f.tool
    GROUP BY 1, 2, 3, 4 ORDER BY 5 DESC, 1, 3, 4, 2`,
  );
