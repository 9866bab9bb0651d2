import { z } from "zod";
import { raw, type Sql, sql } from "@/lib/db/engine/sql";
import { AppError } from "@/lib/errors";
import type { Sort } from "@/lib/finding/filters";
import { showsConsensus, type Viewer } from "./filters";

/** Every order ascends by a text, a number and a last key, so that one kind of cursor serves all. */
const position = z.tuple([z.string().regex(/^[^\0]*$/), z.int32(), z.int32()]);
export type Position = z.output<typeof position>;

type Order = {
  text: Sql;
  number: Sql;
  last: Sql;
  /** The same order, written so that an index can give it, if one can. */
  orderBy: Sql;
  /** Conditions that between them hold what comes after a position. */
  rangesAfter: (position: Position) => Sql[];
};

const NO_ISSUE = 2 ** 31 - 1;

/** Findings with no issue count as the newest. Taken apart from the others, each is one stretch of the index. */
function byIssue(sign: 1 | -1): Order {
  const [minus, beyond, direction] = (sign > 0 ? ["", ">", "ASC"] : ["-", "<", "DESC"]).map((text) =>
    raw(text),
  );
  return {
    text: sql`''::text`,
    number: sql`${minus}coalesce(f.number, ${raw(String(NO_ISSUE))})`,
    last: sql`${minus}f.serial`,
    orderBy: sql`f.number ${direction}, f.serial ${direction}`,
    rangesAfter: ([, number, last]) => [
      sql`(f.number, f.serial) ${beyond} (${sign * number}::bigint, ${sign * last}::bigint)`,
      sql`f.number IS NULL AND f.serial ${beyond} ${sign * number === NO_ISSUE ? sign * last : 0}::bigint`,
    ],
  };
}

function by(number: Sql, text = sql`''::text`): Order {
  const keys = sql`${text}, ${number}, f.serial`;
  return {
    text,
    number,
    last: sql`f.serial`,
    orderBy: keys,
    rangesAfter: (after) => [sql`(${keys}) > (${after[0]}::text, ${after[1]}::int, ${after[2]}::int)`],
  };
}

export const ORDERS: Record<Sort, (viewer: Viewer) => Order> = {
  oldest: () => byIssue(1),
  newest: () => byIssue(-1),
  path: () =>
    by(sql`coalesce(f."flaggedLine", f."startLine", 0)`, sql`left(concat(f.repository, ' ', f.path), 500)`),
  shortest: () => by(sql`f."lineCount"`),
  longest: () => by(sql`-f."lineCount"`),
  "most-votes": (viewer) => by(sql`CASE WHEN ${showsConsensus(viewer)} THEN -f."voteCount" ELSE 1 END`),
  severity: () => by(sql`-f.urgency`),
};

const count = z.int32().min(0);

/** How many findings come before a page, and the last of them if that is known. Older cursors have only the latter. */
const pageStart = z.union([
  z.object({ passed: count, after: position.optional() }),
  position.transform((after) => ({ passed: 0, after })),
]);
export type PageStart = z.output<typeof pageStart>;

export const encodeCursor = (start: PageStart): string =>
  Buffer.from(JSON.stringify(start)).toString("base64url");

export function decodeCursor(cursor: string | undefined): PageStart {
  if (cursor === undefined) return { passed: 0 };
  try {
    return pageStart.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch (cause) {
    throw new AppError("invalid_input", "cursor: it is not one that this list gave out.", { cause });
  }
}
