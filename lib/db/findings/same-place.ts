// When two tools report the same place.
import { z } from "zod";
import { prepared, queryRows, raw, type Sql, sql } from "@/lib/db/engine/sql";
import { WAS_REPORTED } from "./run-conditions";
import { isMeasured, type Scope } from "./scope";

/** A longer region, such as a whole function, would meet everything in it. So it counts by its first line. */
const LONGEST_REGION = 10;
const MOST_LISTED = 20;

const firstLine = (row: string) => `coalesce(${row}."flaggedLine", ${row}."startLine")`;
const lastLine = (row: string) =>
  `CASE WHEN ${row}."flaggedEndLine" - ${firstLine(row)} < ${LONGEST_REGION} THEN ${row}."flaggedEndLine" ELSE ${firstLine(row)} END`;

/**
 * `other` is another tool's finding on the flagged lines of `f`. Many logs name no repository, and a closed finding's
 * lines are those of older code. The length and the two ranges let `Finding_path_idx` pass over the tool's own findings.
 */
const IS_AT_ITS_PLACE = raw(`
  other.path = f.path AND octet_length(other.path || other.tool) <= 2000
  AND (other.tool < f.tool OR other.tool > f.tool) AND lower(other.tool) <> lower(f.tool)
  AND (lower(other.repository) = lower(f.repository)) IS NOT FALSE AND other."isReported" = f."isReported"
  AND ${firstLine("other")} <= ${lastLine("f")} AND ${firstLine("f")} <= ${lastLine("other")}`);

/** The findings `f` of `tool:NAME`, which are those that are measured, or of `run:ID`. */
export function isReportedBy(project: Scope, reporter: string): Sql {
  const name = reporter.slice(reporter.indexOf(":") + 1);
  return reporter.startsWith("tool:")
    ? sql`${isMeasured(project)} AND lower(f.tool) = lower(${name})`
    : sql`f."projectId" = ${project.id} AND f.id IN (
        SELECT o."findingId" FROM "Occurrence" o WHERE o."runId" = ${Number(name)} AND ${WAS_REPORTED})`;
}

/** It has the finding `f` itself, or another at its place. */
export const isAlsoReportedBy = (project: Scope, reporter: string): Sql => sql`(
  (${isReportedBy(project, reporter)}) OR f.id IN (
    SELECT f.id FROM "Finding" f JOIN (SELECT f.* FROM "Finding" f WHERE ${isReportedBy(project, reporter)}) other
      ON ${IS_AT_ITS_PLACE}
    WHERE f."projectId" = ${project.id}))`;

const neighbour = z.object({
  id: z.string(),
  tool: z.string(),
  kind: z.string().nullable(),
  message: z.string().nullable(),
  branch: z.string().nullable(),
});

/** Those on the default branch, and those that only the finding's own branch has. */
export const findAtSamePlace = (findingId: string) =>
  queryRows(
    neighbour,
    prepared(sql`
    SELECT other.id, other.tool, other.kind, other.message, other.branch
    FROM "Finding" f JOIN "Finding" other ON other."projectId" = f."projectId" AND ${IS_AT_ITS_PLACE}
    WHERE f.id = ${findingId} AND other.admission = 'accepted' AND (other.branch IS NULL OR other.branch = f.branch)
    ORDER BY other.tool, other.serial LIMIT ${raw(String(MOST_LISTED))}`),
  );
