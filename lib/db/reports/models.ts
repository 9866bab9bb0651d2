import { z } from "zod";
import { queryRow, queryRows, sql } from "@/lib/db/engine/sql";
import { isMeasured, type Scope } from "@/lib/db/findings/scope";
import { SUGGESTIONS } from "@/lib/db/votes/suggestions";

/** Those that have a suggestion on a measured finding, with how many. */
export const listModels = (project: Scope) =>
  queryRows(
    z.object({ id: z.int(), name: z.string(), suggestions: z.int() }),
    sql`
    SELECT m.id, m.name, count(*)::int AS suggestions FROM ${SUGGESTIONS}
    WHERE ${isMeasured(project)} GROUP BY m.id ORDER BY m.name`,
  );

export async function countMeasured(project: Scope): Promise<number> {
  const count = sql`SELECT count(*)::int FROM "Finding" f WHERE ${isMeasured(project)}`;
  return (await queryRow(z.object({ count: z.int() }), count)).count;
}
