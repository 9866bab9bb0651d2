import { z } from "zod";
import { db } from "@/lib/db/engine/client";
import { join, queryRows, sql } from "@/lib/db/engine/sql";
import type { Prisma } from "@/lib/db/generated/client";
import type { FindingQuery } from "@/lib/finding/filters";
import { VERDICTS } from "@/lib/finding/verdict";
import { isRevealed, matching, showsConsensus, type Viewer } from "./filters";
import type { FindingRow } from "./findings";
import { decodeCursor, encodeCursor, ORDERS } from "./order";

const visibilityRow = z.object({
  isRevealed: z.boolean(),
  showsConsensus: z.boolean(),
  ownVerdict: z.enum(VERDICTS).nullable(),
});
export type Visibility = z.output<typeof visibilityRow>;

const visibility = (viewer: Viewer) => sql`
  ${isRevealed(viewer)} AS "isRevealed", ${showsConsensus(viewer)} AS "showsConsensus",
  (SELECT verdict FROM "Vote" WHERE "findingId" = f.id AND "reviewerId" = ${viewer.reviewerId}) AS "ownVerdict"`;

export async function visibilityOf(findingId: string, viewer: Viewer): Promise<Visibility> {
  const [row] = await queryRows(
    visibilityRow,
    sql`SELECT ${visibility(viewer)} FROM "Finding" f WHERE f.id = ${findingId}`,
  );
  return row ?? { isRevealed: false, showsConsensus: false, ownVerdict: null };
}

/** One page of findings, each with what the viewer may see of it. With `columns`, the rows have only those. */
export async function searchFindings<Column extends keyof FindingRow = keyof FindingRow>(
  query: FindingQuery,
  viewer: Viewer,
  columns?: readonly Column[],
) {
  const matches = await findMatches(query, viewer);
  const end = matches.length > query.limit ? matches[query.limit - 1] : undefined;
  const page = matches.slice(0, query.limit);

  const select: Prisma.FindingSelect | undefined =
    columns && Object.fromEntries(["id", ...columns].map((column) => [column, true]));
  const found = await db().finding.findMany({ where: { id: { in: page.map(({ id }) => id) } }, select });
  const byId = new Map(found.map((finding) => [finding.id, finding as Pick<FindingRow, Column>]));
  return {
    rows: page.flatMap(({ id, isRevealed, showsConsensus, ownVerdict }) => {
      const finding = byId.get(id);
      return finding ? [{ ...finding, isRevealed, showsConsensus, ownVerdict }] : [];
    }),
    nextCursor: end ? encodeCursor([end.sortText, end.sortNumber, end.sortLast]) : null,
  };
}

const match = visibilityRow.extend({
  id: z.string(),
  sortText: z.string(),
  sortNumber: z.int(),
  sortLast: z.int(),
});

/** One more than the page holds, if there is a further page. */
function findMatches(query: FindingQuery, viewer: Viewer) {
  const { text, number, last, orderBy, rangesAfter } = ORDERS[query.sort](viewer);
  const limit = query.limit + 1;
  const ranges = (query.cursor ? rangesAfter(decodeCursor(query.cursor)) : [sql`true`]).map(
    (range) => sql`(
      SELECT f.id, ${text} AS "sortText", ${number} AS "sortNumber", ${last} AS "sortLast" FROM "Finding" f
      WHERE ${matching(query, viewer)} AND ${range} ORDER BY ${orderBy} LIMIT ${limit})`,
  );
  return queryRows(
    match,
    sql`
    SELECT f.id, page."sortText", page."sortNumber", page."sortLast", ${visibility(viewer)}
    FROM (${join(ranges, " UNION ALL ")}) page JOIN "Finding" f USING (id)
    ORDER BY page."sortText", page."sortNumber", page."sortLast" LIMIT ${limit}`,
  );
}
