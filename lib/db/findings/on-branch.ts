// Findings as one branch has them. A row shows its finding on one branch, and for any other a sighting is laid over it.
import { z } from "zod";
import { join, queryRows, raw, type Sql, sql } from "@/lib/db/engine/sql";
import { Prisma } from "@/lib/db/generated/client";
import { EVERY_BRANCH, type Filters, onlyValue, valuesOf } from "@/lib/finding/filters";
import { FINDING_COLUMNS, type FindingRow } from "./findings";
import { NO_RULING } from "./rulings";

type Columns = Partial<Record<keyof FindingRow, string>>;

const SIGHTING_KEY = "sighting:";

/** The row is not the stored one, so what is learned from it must not be stored as the finding's. */
export const isSighting = ({ reportKey }: Pick<FindingRow, "reportKey">): boolean =>
  reportKey.startsWith(SIGHTING_KEY);

/** The finding has since moved on from the code that `shown` has, so its verdict is about other code. */
export const hasOlderCode = (shown: "f" | "s"): string =>
  `(${shown}.revision < f."codeRevision" AND ${shown}.revision <> ALL(coalesce(f."sameCodeRevisions", '{}')))`;

const ALERT_TYPES: Columns = {
  path: "text",
  commit: "text",
  startLine: "int",
  endLine: "int",
  flaggedLine: "int",
  flaggedEndLine: "int",
  message: "text",
  variable: "text",
  snippet: "text",
  level: '"Level"',
  securitySeverity: "float8",
  suppressionReason: "text",
};

const unlessOlder = (column: string, otherwise = "NULL") =>
  `CASE WHEN ${hasOlderCode("s")} THEN ${otherwise} ELSE f."${column}" END`;

/** What the sighting `s`, whose observation is `seen`, puts in place of the columns of `f`. */
const SIGHTED: Columns = {
  ...Object.fromEntries(
    Object.entries(ALERT_TYPES).map(([name, type]) => [name, `(seen #>> '{alert,${name}}')::${type}`]),
  ),
  graphs: "seen #>> '{alert,graphs}'",
  locations: "coalesce(seen #>> '{alert,locations}', '[]')",
  cwes: "ARRAY(SELECT jsonb_array_elements_text(seen #> '{alert,cwes}'))",
  isUncommitted: "(seen #>> '{alert,isUncommitted}')::boolean IS TRUE",
  isSuppressed: "(seen #>> '{alert,isSuppressed}')::boolean IS TRUE",
  hasSource: "(seen ->> 'hasSource')::boolean IS TRUE",
  fingerprint: "seen ->> 'fingerprint'",
  toolFingerprints: "seen ->> 'toolFingerprints'",
  goVersion: "seen ->> 'goVersion'",
  reportKey: `'${SIGHTING_KEY}' || md5(s.observation)`,
  branch: "s.branch",
  revision: "s.revision",
  isReported: 's."isReported"',
  fixedAt: 's."fixedAt"',
  fixedCommit: 's."fixedCommit"',
  localSource: 's."localSource"',
  coverage: "NULL",
  coverageLines: "NULL",
  status: unlessOlder("status", "'unreviewed'"),
  voteCount: unlessOlder("voteCount", "0"),
  // An ongoing rule was matched against the stored path, and may not be meant for the one that the branch has.
  standingRuleId: `CASE WHEN ${hasOlderCode("s")} OR (seen #>> '{alert,path}' IS DISTINCT FROM f.path
    AND EXISTS (SELECT FROM "StandingRule" WHERE id = f."standingRuleId" AND "isOngoing")) THEN NULL ELSE f."standingRuleId" END`,
  ...Object.fromEntries(
    ["verdict", "confidence", ...Object.keys(NO_RULING)].map((name) => [name, unlessOlder(name)]),
  ),
};

const LAID_OVER = join(
  Object.values(Prisma.FindingScalarFieldEnum).map((name) =>
    raw(
      SIGHTED[name]
        ? `CASE WHEN s.branch IS NULL THEN f."${name}" ELSE ${SIGHTED[name]} END AS "${name}"`
        : `f."${name}"`,
    ),
  ),
);

/** The offset has each observation parsed once, and not once for each column. */
const withSightings = (branch: Sql, where: Sql) => sql`(
  SELECT ${LAID_OVER} FROM "Finding" f
  LEFT JOIN "Sighting" s ON s."findingId" = f.id AND s.branch = ${branch}
  CROSS JOIN LATERAL (SELECT s.observation::jsonb AS seen OFFSET 0) parsed
  WHERE ${where}) f`;

/** `name` is the default branch of the repository of `row`, which is a finding or a run. */
export const isDefaultBranch = (name: Sql, row: Sql): Sql => sql`EXISTS (
  SELECT FROM "DefaultBranch" d
  WHERE d."projectId" = ${row}."projectId" AND d.repository = lower(coalesce(${row}.repository, '')) AND d.name = ${name})`;

/**
 * For a query's FROM: the findings `f` of the branch that the filters name, with the columns of the table. A run stands
 * for its own branch, and leaves it to the filter on runs to choose among the findings. Several branches or runs give
 * every finding once, for their filters to choose among.
 */
export function findingsOn(filters: Pick<Filters, "branch" | "run">): Sql {
  const [branches, runs] = [valuesOf(filters.branch), valuesOf(filters.run)];
  if (branches.length > 1 || (branches.length === 0 && runs.length > 1)) return sql`"Finding" f`;
  const [branch, run] = [onlyValue(branches), onlyValue(runs)];
  if (branch !== undefined && branch !== EVERY_BRANCH) {
    const name = sql`${branch}::text`;
    const isDefault = sql`f.branch IS NULL AND ${isDefaultBranch(name, sql`f`)}`;
    return withSightings(name, sql`f.branch = ${name} OR s.branch IS NOT NULL OR (${isDefault})`);
  }
  if (run !== undefined) return withSightings(sql`(SELECT branch FROM "Run" WHERE id = ${run})`, sql`true`);
  return branch === EVERY_BRANCH ? sql`"Finding" f` : sql`(SELECT * FROM "Finding" WHERE branch IS NULL) f`;
}

/** Null if the branch does not have the finding. */
export async function findOnBranch(id: string, branch: string): Promise<FindingRow | null> {
  const [row] = await queryRows(
    z.looseObject({}),
    sql`SELECT ${FINDING_COLUMNS.select} FROM ${findingsOn({ branch })} WHERE f.id = ${id}`,
  );
  return row ? FINDING_COLUMNS.from(row) : null;
}
