import { z } from "zod";
import { empty, join, queryRows, raw, sql } from "@/lib/db/engine/sql";
import { changeIs, RUN_BRANCH, WAS_REPORTED } from "@/lib/db/findings/run-conditions";
import { RUN_CHANGES } from "@/lib/finding/filters";
import { runCounts } from "@/lib/finding/run-record";

const text = z.string().nullable();

const runRow = z.object({
  id: z.int(),
  tool: z.string(),
  toolVersion: text,
  category: text,
  repository: text,
  branch: text,
  isOnDefaultBranch: z.boolean(),
  commit: text,
  sender: text,
  isPartial: z.boolean(),
  createdAt: z.date(),
  finishedAt: z.date().nullable(),
  isNewest: z.boolean(),
  counts: runCounts,
});
export type RunRow = z.output<typeof runRow>;

const COUNTS = join([
  sql`count(*) FILTER (WHERE ${WAS_REPORTED}) AS reported`,
  ...RUN_CHANGES.map((change) => sql`count(*) FILTER (WHERE ${changeIs(change)}) AS ${raw(`"${change}"`)}`),
]);

type Wanted = { id?: number; before?: number; branch?: string; limit: number };

/** Newest first. The counts are taken now, so they agree with the lists that they lead to. */
export const findRuns = (projectId: number, { id, before, branch, limit }: Wanted): Promise<RunRow[]> =>
  queryRows(
    runRow,
    sql`
    SELECT r.id, r.tool, r."toolVersion", r.category, r.repository, r.branch, r.commit, r."isPartial", r."createdAt",
      r."finishedAt", ${RUN_BRANCH} IS NULL AS "isOnDefaultBranch",
      (SELECT name FROM "Reviewer" WHERE id = r."senderId" AND NOT "isDeleted") AS sender,
      r.id = (SELECT max(id) FROM "Run" WHERE "projectId" = ${projectId}) AS "isNewest",
      (SELECT to_json(counted) FROM (SELECT ${COUNTS} FROM "Occurrence" o WHERE o."runId" = r.id) counted) AS counts
    FROM "Run" r
    WHERE r."projectId" = ${projectId} ${id === undefined ? empty : sql`AND r.id = ${id}`}
      ${before === undefined ? empty : sql`AND r.id < ${before}`}
      ${branch === undefined ? empty : sql`AND r.branch = ${branch}`}
    ORDER BY r.id DESC LIMIT ${limit}`,
  );

const branchRow = z.object({ repository: z.string(), name: z.string(), isDefault: z.boolean() });

/** Those that have a run, the latest first. `repository` is in lower case, and empty where the runs name none. */
export const findBranches = (projectId: number) =>
  queryRows(
    branchRow,
    sql`
    SELECT lower(coalesce(r.repository, '')) AS repository, r.branch AS name, bool_or(${RUN_BRANCH} IS NULL) AS "isDefault"
    FROM "Run" r WHERE r."projectId" = ${projectId} AND r.branch IS NOT NULL
    GROUP BY 1, 2 ORDER BY max(r.id) DESC`,
  );
