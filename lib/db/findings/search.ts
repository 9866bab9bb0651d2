import { prepared } from "@/lib/db/engine/prepared";
import { Prisma } from "@/lib/db/generated/client";
import { type FindingQuery, USUAL_LIMITS } from "@/lib/finding/filters";
import type { Verdict } from "@/lib/finding/verdict";
import { isRevealed, matching, queryWith, showsConsensus, type Viewer } from "./filters";
import type { FindingRow } from "./findings";
import { decodeCursor, encodeCursor, ORDERS } from "./order";

const { sql } = Prisma;

export type Visibility = { isRevealed: boolean; showsConsensus: boolean; ownVerdict: Verdict | null };

const visibility = (viewer: Viewer) => sql`
  ${isRevealed(viewer)} AS "isRevealed", ${showsConsensus(viewer)} AS "showsConsensus",
  (SELECT verdict FROM "Vote" WHERE "findingId" = f.id AND "reviewerId" = ${viewer.reviewerId}) AS "ownVerdict"`;

export async function visibilityOf(findingId: string, viewer: Viewer): Promise<Visibility> {
  const [row] =
    await prepared<Visibility>`SELECT ${visibility(viewer)} FROM "Finding" f WHERE f.id = ${findingId}`;
  return row ?? { isRevealed: false, showsConsensus: false, ownVerdict: null };
}

/** With `columns`, the rows have only those. */
export async function searchFindings<Column extends keyof FindingRow = keyof FindingRow>(
  query: FindingQuery,
  viewer: Viewer,
  columns?: readonly Column[],
) {
  const selected = Prisma.raw(columns?.map((column) => `f."${column}"`).join(", ") ?? "f.*");
  const { text, number, last, orderBy, rangesAfter } = ORDERS[query.sort](viewer);
  // A plan is kept only for a limit that it can see, and only the usual ones are worth keeping.
  const isUsual = Object.values(USUAL_LIMITS).includes(query.limit);
  const limit = isUsual ? Prisma.raw(String(query.limit + 1)) : query.limit + 1;
  const ranges = (query.cursor ? rangesAfter(decodeCursor(query.cursor)) : [sql`true`]).map(
    (range) => sql`(
      SELECT f.id, ${text} AS "sortText", ${number} AS "sortNumber", ${last} AS "sortLast" FROM "Finding" f
      WHERE ${matching(query, viewer)} AND ${range} ORDER BY ${orderBy} LIMIT ${limit})`,
  );
  const search = sql`
    SELECT ${selected}, page."sortText", page."sortNumber", page."sortLast", ${visibility(viewer)}
    FROM (${Prisma.join(ranges, " UNION ALL ")}) page JOIN "Finding" f USING (id)
    ORDER BY page."sortText", page."sortNumber", page."sortLast" LIMIT ${limit}`;
  type Row = Pick<FindingRow, Column> & Visibility;
  const rows = await queryWith<Row & { sortText: string; sortNumber: number; sortLast: number }>(
    query,
    search,
  );
  const end = rows.length > query.limit ? rows[query.limit - 1] : undefined;
  const nextCursor = end ? encodeCursor([end.sortText, end.sortNumber, end.sortLast]) : null;
  // The sort keys are for the cursor alone.
  const page = rows.slice(0, query.limit).map(({ sortText, sortNumber, sortLast, ...row }) => row);
  return { rows: page as unknown as Row[], nextCursor };
}
