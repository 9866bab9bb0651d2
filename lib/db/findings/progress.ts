import { z } from "zod";
import { reused } from "@/lib/db/engine/reuse";
import { countIf, queryRow, sql } from "@/lib/db/engine/sql";
import { hasManyFindings } from "@/lib/db/projects/size";
import { HAS_RULE } from "./filters";
import { IS_SETTLED } from "./statuses";

const progress = z.object({ findings: z.int(), settled: z.int(), underRules: z.int() });

export async function projectProgress(projectId: number): Promise<z.output<typeof progress>> {
  const count = () =>
    queryRow(
      progress,
      sql`
      SELECT count(*)::int AS findings, ${countIf(IS_SETTLED)} AS settled,
        ${countIf(sql`${HAS_RULE} AND NOT ${IS_SETTLED}`)} AS "underRules"
      FROM "Finding" f WHERE "projectId" = ${projectId} AND admission = 'accepted' AND branch IS NULL`,
    );
  return (await hasManyFindings(projectId)) ? reused(["progress", projectId], count) : count();
}
