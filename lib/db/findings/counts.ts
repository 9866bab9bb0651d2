import { z } from "zod";
import { join, queryRows, raw, type Sql, sql } from "@/lib/db/engine/sql";
import { FACETS, type Facet, type FacetCounts, type Filters, usesFilter } from "@/lib/finding/filters";
import {
  HAS_RULE,
  IS_FIXED,
  matching,
  passes,
  SEVERITY_BAND,
  showsConsensus,
  type Viewer,
  visibleLabels,
  votedBy,
} from "./filters";
import { findingsOn } from "./on-branch";

export const MOST_VALUES = 30;

const valuesOf = (viewer: Viewer): Record<Facet, Sql> => ({
  status: sql`CASE WHEN ${showsConsensus(viewer)} THEN f.status END`,
  verdict: sql`CASE WHEN ${showsConsensus(viewer)} THEN f.verdict END`,
  kind: sql`coalesce(f.kind, 'none')`,
  repository: sql`coalesce(f.repository, 'none')`,
  label: visibleLabels(viewer),
  test: sql`f."isTest"`,
  vendored: sql`f."isVendored"`,
  votedByMe: votedBy(viewer.reviewerId),
  tool: sql`f.tool`,
  level: sql`f.level`,
  severity: SEVERITY_BAND,
  cwe: sql`f.cwes`,
  coverage: sql`f.coverage`,
  suppressed: sql`f."isSuppressed"`,
  reported: sql`f."isReported"`,
  fixed: IS_FIXED,
  standingRule: sql`CASE WHEN ${HAS_RULE} THEN 'any' ELSE 'none' END`,
});

const LISTS: Facet[] = ["label", "cwe"];

const countRow = z.object({ facet: z.string(), value: z.string(), count: z.int().nullable() });

const column = (facet: Facet) => raw(`"${facet}"`);

export type Counts = { total: number; counts: FacetCounts };

/**
 * Each filter is counted under all the others, so a count is what choosing that value would show. One scan groups
 * the findings by their values and by the filters that they fail, and each count then adds up a few groups.
 */
export async function countFindings(filters: Filters, viewer: Viewer): Promise<Counts> {
  const values = valuesOf(viewer);
  const chosen = FACETS.filter((facet) => usesFilter(filters, facet));
  const failures = chosen.map(
    (facet) =>
      sql`CASE WHEN ${join(passes(facet, filters, viewer), " AND ")} THEN '' ELSE ${facet}::text END`,
  );
  // There can be thousands of repositories, which would multiply the groups.
  const few = FACETS.filter((facet) => facet !== "repository").map(column);
  const count = (facet: Facet) => sql`(
    SELECT ${facet}::text AS facet, value::text, sum(size)::int AS count
    FROM (
      SELECT ${LISTS.includes(facet) ? sql`unnest(${column(facet)})` : column(facet)} AS value, size
      FROM groups WHERE failed IN ('', ${facet})) passing
    WHERE value IS NOT NULL GROUP BY value ORDER BY 3 DESC, 2 LIMIT ${MOST_VALUES})`;
  const query = sql`
    WITH groups AS MATERIALIZED (
      SELECT ${join(FACETS.map(column))}, failed, count(*) AS size
      FROM (
        SELECT ${join(FACETS.map((facet) => sql`${values[facet]} AS ${column(facet)}`))},
          ${join([sql`''::text`, ...failures], " || ")} AS failed
        FROM ${findingsOn(filters)} WHERE ${matching(filters, viewer, chosen)} OFFSET 0) valued
      GROUP BY failed, GROUPING SETS ((${join(few)}), (repository)))
    ${join(FACETS.map(count), " UNION ALL ")}
    UNION ALL SELECT 'total', '', sum(size)::int FROM groups WHERE failed = '' AND repository IS NOT NULL`;
  const rows = await queryRows(countRow, query);
  const countsOf = (facet: string) =>
    rows.filter((row) => row.facet === facet).map(({ value, count }) => ({ value, count: count ?? 0 }));
  return {
    total: countsOf("total")[0]?.count ?? 0,
    counts: Object.fromEntries(FACETS.map((facet) => [facet, countsOf(facet)])) as FacetCounts,
  };
}
