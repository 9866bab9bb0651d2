// The short queries that most requests make. Prisma's layers, and planning, would each cost more than running them.
import { hash } from "node:crypto";
import pg from "pg";
import { Prisma } from "@/lib/db/generated/client";
import { settings } from "@/lib/settings";
import { connection, openTransaction } from "./client";

/** Values come back as Prisma gives them. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, BigInt);

export async function runPrepared<Row>(text: string, values: unknown[]): Promise<Row[]> {
  const open = openTransaction();
  if (open?.prisma) return open.prisma.$queryRawUnsafe<Row[]>(text, ...values.map((value) => value ?? null));
  // Embedded Postgres has one session, in which the connections' statement names would collide.
  const name = settings().databaseUrl && hash("sha1", text);
  return (await (open?.client ?? connection().pool).query({ name, text, values, types })).rows;
}

/** Like `$queryRaw`. Each connection keeps every text for good, so the text must have only a few forms. */
export function prepared<Row>(strings: TemplateStringsArray, ...parts: unknown[]): Promise<Row[]> {
  const { text, values } = Prisma.sql(strings, ...parts);
  return runPrepared(text, values);
}

/** A plan is kept only if it suits any value, which one for a list of unknown length does not. */
export const isAmong = (ids: string[]): Prisma.Sql =>
  ids.length === 1 ? Prisma.sql`= ${ids[0]}` : Prisma.sql`= ANY(${ids}::text[])`;
