// For what Prisma cannot say in one statement, and for the few reads marked as the fast path, which it is too slow for.
// Name every column: a migration may add one at any time.
import { hash } from "node:crypto";
import pg from "pg";
import { z } from "zod";
import { Prisma } from "@/lib/db/generated/client";
import { withDriver } from "./client";
import { connection } from "./connection";

export const { sql, raw, join, empty } = Prisma;
export type Sql = Prisma.Sql;

export type Statement = { text: string; values: unknown[]; isPrepared?: boolean };

/** Throws if a row does not match `row`. */
export async function queryRows<Row>(row: z.ZodType<Row>, statement: Statement): Promise<Row[]> {
  return (await send(statement)).map((given) => row.parse(given));
}

/** For a query that always has one row, such as a count. */
export async function queryRow<Row>(row: z.ZodType<Row>, statement: Statement): Promise<Row> {
  const [first] = await send(statement);
  return row.parse(first);
}

export async function execute(statement: Statement): Promise<void> {
  await send(statement);
}

const existence = z.object({ exists: z.boolean() });

export const hasRows = async (query: Sql): Promise<boolean> =>
  (await queryRow(existence, sql`SELECT EXISTS (${query})`)).exists;

export const countIf = (condition: Sql): Sql => sql`(count(*) FILTER (WHERE ${condition}))::int`;

export const pingDatabase = (): Promise<void> => execute(sql`SELECT 1`);

/** Postgres then plans it once for each connection, and keeps it for good. So its text must have only a few forms. */
export const prepared = ({ text, values }: Statement): Statement => ({ text, values, isPrepared: true });

/** For a prepared statement: Postgres keeps a plan for one id, but not for a list of unknown length. */
export const isAmong = (ids: string[]): Sql =>
  ids.length === 1 ? sql`= ${ids[0]}` : sql`= ANY(${ids}::text[])`;

/** Only tables and enums are capitalized. Each gets its schema, since a pooler does not keep a search path. */
export const inSchema = (text: string): string =>
  text.replace(/"[A-Z][a-z]\w*"/g, (name) => `${pg.escapeIdentifier(connection().schema)}.${name}`);

/** Values come back as Prisma gives them. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, BigInt);

async function send({ text, values, isPrepared }: Statement): Promise<unknown[]> {
  const name = isPrepared && connection().keepsSessions ? hash("sha1", text) : undefined;
  return (await withDriver((driver) => driver.query({ name, text: inSchema(text), values, types }))).rows;
}
