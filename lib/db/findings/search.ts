import { z } from "zod";
import { columnsOf } from "@/lib/db/engine/columns";
import { empty, join, prepared, queryRows, raw, sql } from "@/lib/db/engine/sql";
import { type FindingQuery, USUAL_LIMITS } from "@/lib/finding/filters";
import { VERDICTS } from "@/lib/finding/verdict";
import { isRevealed, matching, preparedIfUnfiltered, showsConsensus, type Viewer } from "./filters";
import { FINDING_COLUMNS, type FindingRow } from "./findings";
import { findingsOn } from "./on-branch";
import { decodeCursor, encodeCursor, ORDERS } from "./order";

const visibilityRow = z.object({
  isRevealed: z.boolean(),
  showsConsensus: z.boolean(),
  ownVerdict: z.enum(VERDICTS).nullable(),
  isOwnStale: z.boolean(),
  /** The viewer has said so themselves. */
  cannotTell: z.boolean(),
});
export type Visibility = z.output<typeof visibilityRow>;

const visibility = (viewer: Viewer) => sql`
  ${isRevealed(viewer)} AS "isRevealed", ${showsConsensus(viewer)} AS "showsConsensus",
  (SELECT verdict FROM "Vote" WHERE "findingId" = f.id AND "reviewerId" = ${viewer.reviewerId}) AS "ownVerdict",
  (SELECT "isStale" FROM "Vote" WHERE "findingId" = f.id AND "reviewerId" = ${viewer.reviewerId}) IS TRUE AS "isOwnStale",
  (SELECT "cannotTell" FROM "Visit" WHERE "findingId" = f.id AND "reviewerId" = ${viewer.reviewerId}) IS TRUE AS "cannotTell"`;

export async function visibilityOf(findingId: string, viewer: Viewer): Promise<Visibility> {
  const [row] = await queryRows(
    visibilityRow,
    prepared(sql`SELECT ${visibility(viewer)} FROM "Finding" f WHERE f.id = ${findingId}`),
  );
  return (
    row ?? {
      isRevealed: false,
      showsConsensus: false,
      ownVerdict: null,
      isOwnStale: false,
      cannotTell: false,
    }
  );
}

const match = z.looseObject({
  ...visibilityRow.shape,
  sortText: z.string(),
  sortNumber: z.int(),
  sortLast: z.int(),
});

/** One page of findings, each with what the viewer may see of it. With `columns`, the rows have only those. */
export async function searchFindings<Column extends keyof FindingRow = keyof FindingRow>(
  query: Omit<FindingQuery, "results">,
  viewer: Viewer,
  columns?: readonly Column[],
) {
  const finding = columns ? columnsOf<Pick<FindingRow, Column>>("f", columns) : FINDING_COLUMNS;
  const { text, number, last, orderBy, rangesAfter } = ORDERS[query.sort](viewer);
  // One more than the page holds tells whether there is a further page. Postgres keeps no plan for a limit that it cannot see.
  const limit = raw(String(query.limit + 1));
  const { passed, after } = decodeCursor(query.cursor);
  // A page is found from the one before it, which is quick and misses nothing. Only going back has to count.
  const offset = after || passed === 0 ? null : sql`OFFSET ${passed}`;
  const ranges = (after ? rangesAfter(after) : [sql`true`]).map(
    (range) => sql`(
      SELECT f.id, ${text} AS "sortText", ${number} AS "sortNumber", ${last} AS "sortLast" FROM ${findingsOn(query)}
      WHERE ${matching(query, viewer)} AND ${range} ORDER BY ${orderBy} LIMIT ${limit} ${offset ?? empty})`,
  );
  const search = sql`
    SELECT ${finding.select}, page."sortText", page."sortNumber", page."sortLast", ${visibility(viewer)}
    FROM (${join(ranges, " UNION ALL ")}) page JOIN ${findingsOn(query)} USING (id)
    ORDER BY page."sortText", page."sortNumber", page."sortLast" LIMIT ${limit}`;
  const isUsual = Object.values(USUAL_LIMITS).includes(query.limit) && !offset;
  const matches = await queryRows(match, isUsual ? preparedIfUnfiltered(query, search) : search);
  const end = matches.length > query.limit ? matches[query.limit - 1] : undefined;
  return {
    rows: matches.slice(0, query.limit).map((row): Pick<FindingRow, Column> & Visibility => ({
      ...finding.from(row),
      isRevealed: row.isRevealed,
      showsConsensus: row.showsConsensus,
      ownVerdict: row.ownVerdict,
      isOwnStale: row.isOwnStale,
      cannotTell: row.cannotTell,
    })),
    passed,
    previousCursor: passed > query.limit ? encodeCursor({ passed: passed - query.limit }) : null,
    nextCursor: end
      ? encodeCursor({ passed: passed + query.limit, after: [end.sortText, end.sortNumber, end.sortLast] })
      : null,
  };
}

const EXPORT_PAGE = 200;

/** Every page in turn. */
export async function* searchAll(query: Omit<FindingQuery, "results" | "limit">, viewer: Viewer) {
  let cursor: string | undefined;
  do {
    const { rows, nextCursor } = await searchFindings({ ...query, cursor, limit: EXPORT_PAGE }, viewer);
    yield rows;
    cursor = nextCursor ?? undefined;
  } while (cursor);
}
