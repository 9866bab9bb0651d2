import { z } from "zod";
import { reused } from "@/lib/db/engine/reuse";
import { queryRow, sql } from "@/lib/db/engine/sql";
import { hasManyFindings } from "@/lib/db/projects/size";
import { HAS_RULE } from "./filters";
import { IS_SETTLED } from "./statuses";

const progress = z.object({ findings: z.int(), settled: z.int(), underRules: z.int() });

export async function projectProgress(projectId: number): Promise<z.output<typeof progress>> {
  const count = () =>
    queryRow(
      progress,
      sql`
      SELECT count(*)::int AS findings, (count(*) FILTER (WHERE ${IS_SETTLED}))::int AS settled,
        (count(*) FILTER (WHERE ${HAS_RULE} AND NOT ${IS_SETTLED}))::int AS "underRules"
      FROM "Finding" f WHERE "projectId" = ${projectId} AND admission = 'accepted' AND branch IS NULL`,
    );
  return (await hasManyFindings(projectId)) ? reused(["progress", projectId], count) : count();
}
