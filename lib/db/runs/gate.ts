import { z } from "zod";
import { join, queryRows, sql } from "@/lib/db/engine/sql";
import { findingsOn } from "@/lib/db/findings/on-branch";
import { IS_NEW, WAS_REPORTED } from "@/lib/db/findings/run-conditions";
import { HAS_EXPERTS_WORD, IS_SETTLED } from "@/lib/db/findings/statuses";
import type { GateQuery } from "@/lib/finding/gate";

const IS_BUG = sql`coalesce(
  (SELECT verdict FROM "StandingRule" WHERE id = f."standingRuleId" AND NOT ${HAS_EXPERTS_WORD}),
  CASE WHEN ${IS_SETTLED} THEN f.verdict END) = 'bug'`;

/** As in the exports, a standing rule or a settled verdict outranks the tool's own suppression. */
const STOPS = {
  new: sql`${IS_NEW} AND coalesce(${IS_BUG}, NOT f."isSuppressed")`,
  bug: IS_BUG,
};

const stopped = z.object({
  id: z.string(),
  path: z.string().nullable(),
  startLine: z.int().nullable(),
  flaggedLine: z.int().nullable(),
  tool: z.string(),
  kind: z.string().nullable(),
  branch: z.string().nullable(),
});

/** The findings that the runs reported and the gate stops, by id, each as its run's branch has it. */
export function findStoppedByGate(
  projectId: number,
  runIds: number[],
  { failOn, cursor = "" }: GateQuery,
  limit: number,
) {
  const ofEachRun = runIds.map(
    (run) => sql`(
      SELECT f.id, f.path, f."startLine", f."flaggedLine", f.tool, f.kind, f.branch
      FROM ${findingsOn({ run })} JOIN "Occurrence" o ON o."findingId" = f.id
      WHERE o."runId" = ${run} AND f."projectId" = ${projectId} AND f.id > ${cursor} AND o."findingId" > ${cursor}
        AND ${WAS_REPORTED} AND ${STOPS[failOn]}
      ORDER BY f.id LIMIT ${limit})`,
  );
  return queryRows(
    stopped,
    sql`
    SELECT DISTINCT ON (id) id, path, "startLine", "flaggedLine", tool, kind, branch
    FROM (${join(ofEachRun, " UNION ALL ")}) stopped ORDER BY id LIMIT ${limit}`,
  );
}
