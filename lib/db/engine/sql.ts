// For what Prisma cannot say, or not in one statement. Name every column: a migration may add one at any time.
import { escapeIdentifier } from "pg";
import { z } from "zod";
import { Prisma } from "@/lib/db/generated/client";
import { transaction } from "./client";
import { connection, surroundings } from "./connection";

export const { sql, raw, join, empty } = Prisma;
export type Sql = Prisma.Sql;

/** Throws if a row does not match `row`. */
export async function queryRows<Row>(row: z.ZodType<Row>, { text, values }: Sql): Promise<Row[]> {
  return (await send(inSchema(text), values)).map((given) => row.parse(given));
}

/** For a query that always has one row, such as a count. */
export async function queryRow<Row>(row: z.ZodType<Row>, query: Sql): Promise<Row> {
  const [first] = await queryRows(row, query);
  if (first === undefined) throw new Error(`There is no row for ${query.text}`);
  return first;
}

export async function execute({ text, values }: Sql): Promise<void> {
  await send(inSchema(text), values);
}

export const hasRows = async (query: Sql): Promise<boolean> =>
  (await queryRow(z.object({ exists: z.boolean() }), sql`SELECT EXISTS (${query})`)).exists;

export const pingDatabase = (): Promise<void> => execute(sql`SELECT 1`);

/** Only tables and enums are capitalized. Each gets its schema, since a pooler does not keep a search path. */
export const inSchema = (text: string): string =>
  text.replace(/"[A-Z]\w*"/g, (name) => `${escapeIdentifier(connection().schema)}.${name}`);

/** Joins the open transaction, as `db()` does. Any statement may write, so under a lease it gets one. */
export function send(text: string, values: unknown[]): Promise<unknown[]> {
  const run = (client: Prisma.TransactionClient) => client.$queryRawUnsafe<unknown[]>(text, ...values);
  const { transaction: open, leases } = surroundings();
  return open || leases.length > 0 ? transaction(run) : run(connection().prisma);
}
