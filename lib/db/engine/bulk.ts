// Rows travel as one JSON parameter, which is several times faster than a parameter for each cell.
// Table and column names come from the code, never from input.

import type { Prisma } from "@/lib/db/generated/client";
import { execute, prepared, raw, type Sql, sql } from "./sql";

const quoted = (columns: string[]) => columns.map((column) => `"${column}"`).join(", ");
const assignments = (columns: string[], source: string) =>
  columns.map((column) => `"${column}" = ${source}."${column}"`).join(", ");

/** Postgres expects a hundred rows of any set, and would scan a small table to match just one. */
const given = (table: Prisma.ModelName, rows: object[]) =>
  rows.length === 1
    ? sql`json_populate_record(${raw(`NULL::"${table}"`)}, ${JSON.stringify(rows[0])}::json)`
    : sql`json_populate_recordset(${raw(`NULL::"${table}"`)}, ${JSON.stringify(rows)}::json)`;

/** One row is the common case, and for it planning would be most of the work. */
export const write = (statement: Sql, rows: object[]): Promise<void> =>
  execute(rows.length === 1 ? prepared(statement) : statement);

/** Every row has the first row's columns. With `key`, a row that exists is overwritten. */
export function insertion<Row extends object>(
  table: Prisma.ModelName,
  rows: Row[],
  key?: (keyof Row & string)[],
): Sql {
  const columns = Object.keys(rows[0] ?? {});
  const overwrite = key
    ? `ON CONFLICT (${quoted(key)}) DO UPDATE SET ${assignments(columns, "excluded")}`
    : "";
  const names = raw(quoted(columns));
  return sql`INSERT INTO ${raw(`"${table}"`)} (${names}) SELECT ${names} FROM ${given(table, rows)} ${raw(overwrite)}`;
}

export async function insertRows<Row extends object>(
  table: Prisma.ModelName,
  rows: Row[],
  key?: (keyof Row & string)[],
) {
  if (rows.length > 0) await write(insertion(table, rows, key), rows);
}

/** Updates the rows that match on every column of `key`. */
export async function updateRows<Row extends object>(
  table: Prisma.ModelName,
  rows: Row[],
  key: (keyof Row & string)[],
) {
  if (!rows[0]) return;
  const columns = Object.keys(rows[0]).filter((column) => !(key as string[]).includes(column));
  const matches = key.map((column) => `stored."${column}" = given."${column}"`).join(" AND ");
  const update = sql`
    UPDATE ${raw(`"${table}" stored SET ${assignments(columns, "given")}`)}
    FROM ${given(table, rows)} given WHERE ${raw(matches)}`;
  await write(update, rows);
}
