// Conditions on what runs did with a finding `f`.
import { join, type Sql, sql } from "@/lib/db/engine/sql";
import type { RunChange } from "@/lib/finding/filters";
import { isDefaultBranch } from "./on-branch";

/** The branch of the run `r` as a finding's row has it: null for the default one. */
export const RUN_BRANCH = sql`CASE WHEN NOT ${isDefaultBranch(sql`r.branch`, sql`r`)} THEN r.branch END`;

/** Of an occurrence `o`. */
export const WAS_REPORTED = sql`o.change IN ('new', 'returned', 'same')`;
export const IS_NEW = sql`o."isNew"`;
export const changeIs = (change: RunChange): Sql => sql`o.change = ${change}::"RunChange"`;

/** Its occurrence `o` in one of the runs meets the condition. With none, that is its series' latest on the branch of `f`. */
export function occurs(condition: Sql, projectId: number, runs: number[]): Sql {
  if (runs.length > 0)
    return sql`f.id IN (SELECT o."findingId" FROM "Occurrence" o WHERE o."runId" IN (${join(runs)}) AND ${condition})`;
  return sql`(f.id, coalesce(f.branch, '')) IN (
    SELECT o."findingId", latest.branch
    FROM (
      SELECT max(id) AS id, branch
      FROM (
        SELECT r.id, r.series, coalesce(${RUN_BRANCH}, '') AS branch FROM "Run" r
        WHERE r."projectId" = ${projectId} AND r."finishedAt" IS NOT NULL) finished
      GROUP BY series, branch
    ) latest JOIN "Occurrence" o ON o."runId" = latest.id
    WHERE ${condition})`;
}
