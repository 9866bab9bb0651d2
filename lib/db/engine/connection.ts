import { AsyncLocalStorage } from "node:async_hooks";
import type { Pool, PoolClient } from "pg";
import type PgBoss from "pg-boss";
import type { Prisma, PrismaClient } from "@/lib/db/generated/client";

export type Connection = {
  prisma: PrismaClient;
  pool: Pool;
  boss: PgBoss;
  schema: string;
  /** False behind a pooler and on embedded Postgres, where clients share sessions. */
  keepsSessions: boolean;
};

/** Prisma's transaction, and the driver's connection on which it runs. Both are there only while it is open. */
export type OpenTransaction = { prisma?: Prisma.TransactionClient; driver?: PoolClient };

export type HeldLease = { name: string; holder: string };

/** What the running code is inside of. */
type Surroundings = { transaction?: OpenTransaction; leases: HeldLease[] };

type Shared = { connection?: Connection; surroundings: AsyncLocalStorage<Surroundings> };

// The command and the web app are separate bundles in one process, and share one connection.
const holder = globalThis as { vetboardDatabase?: Shared };
holder.vetboardDatabase ??= { surroundings: new AsyncLocalStorage() };
const shared = holder.vetboardDatabase;

export function setConnection(connection: Connection | undefined): void {
  shared.connection = connection;
}

export function connection(): Connection {
  if (!shared.connection) throw new Error("The database is not open. Start the site with “vetboard serve”.");
  return shared.connection;
}

/** Makes a value once for each time that the database is opened. */
export function perConnection<Value>(make: () => Value): () => Value {
  const made = new WeakMap<Connection, Value>();
  return () => {
    const value = made.get(connection()) ?? make();
    made.set(connection(), value);
    return value;
  };
}

export const surroundings = (): Surroundings => shared.surroundings.getStore() ?? { leases: [] };

/** Prisma runs a query only once it is awaited, so that has to happen in here. */
export const within = <Result>(given: Surroundings, work: () => Promise<Result>): Promise<Result> =>
  shared.surroundings.run(given, async () => await work());
