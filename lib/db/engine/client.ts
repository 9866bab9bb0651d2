import { AsyncLocalStorage } from "node:async_hooks";
import type { Pool, PoolClient } from "pg";
import type PgBoss from "pg-boss";
import type { Prisma, PrismaClient } from "@/lib/db/generated/client";

export type Connection = { prisma: PrismaClient; pool: Pool; boss: PgBoss };

/** A transaction is Prisma's, or a lean one on a bare connection. */
type Transaction = { prisma?: Prisma.TransactionClient; client?: PoolClient };

type Shared = { connection?: Connection; transactions: AsyncLocalStorage<Transaction> };

// The command and the web app are separate bundles in one process, and share one connection.
const holder = globalThis as { vetboardDatabase?: Shared };
holder.vetboardDatabase ??= { transactions: new AsyncLocalStorage() };
const shared = holder.vetboardDatabase;

export function setConnection(connection: Connection | undefined): void {
  shared.connection = connection;
}

export function connection(): Connection {
  if (!shared.connection) throw new Error("The database is not open. Start the site with “vetboard serve”.");
  return shared.connection;
}

export const openTransaction = (): Transaction | undefined => shared.transactions.getStore();

/** The open transaction if there is one. On embedded Postgres, a query beside it would wait for ever. */
export function db(): Prisma.TransactionClient {
  const open = openTransaction();
  if (open && !open.prisma) throw new Error("A lean transaction takes only prepared queries.");
  return open?.prisma ?? connection().prisma;
}

/** Everything that `work` does through `db()` commits together. Keep it short, and never call GitHub in it. */
export function transaction<Result>(work: () => Promise<Result>): Promise<Result> {
  if (openTransaction()) return work();
  return connection().prisma.$transaction((prisma) => shared.transactions.run({ prisma }, work), {
    maxWait: 60_000,
    timeout: 120_000,
  });
}

/** Like `transaction` at a fraction of the cost, for `work` that makes only `prepared` queries, one at a time. */
export async function leanTransaction<Result>(work: () => Promise<Result>): Promise<Result> {
  if (openTransaction()) return work();
  const client = await connection().pool.connect();
  let isBroken = false;
  try {
    await client.query("BEGIN");
    const result = await shared.transactions.run({ client }, work);
    // After a failed statement, Postgres answers COMMIT by rolling back, with no error.
    const { command } = await client.query("COMMIT");
    if (command !== "COMMIT") throw new Error("The transaction was rolled back.");
    return result;
  } catch (error) {
    await client.query("ROLLBACK").catch(() => {
      isBroken = true;
    });
    throw error;
  } finally {
    client.release(isBroken);
  }
}

export async function pingDatabase(): Promise<void> {
  await db().$queryRaw`SELECT 1`;
}
