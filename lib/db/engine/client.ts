import type { Pool, PoolClient } from "pg";
import type { Prisma } from "@/lib/db/generated/client";
import { AppError } from "@/lib/errors";
import { settings } from "@/lib/settings";
import {
  connection,
  type HeldLease,
  type OpenTransaction,
  perConnection,
  surroundings,
  within,
} from "./connection";

/** SQL goes through ./sql, and a transaction through `transaction`. */
type Models = Pick<Prisma.TransactionClient, Prisma.TypeMap["meta"]["modelProps"]>;

/** Prisma's models, in the open transaction if there is one. On embedded Postgres, a query beside it would wait for ever. */
export function db(): Models {
  const { transaction, leases } = surroundings();
  if (transaction) return transaction.prisma ?? afterEnd();
  return leases.length > 0 ? writingInTransactions() : connection().prisma;
}

/** Runs `work` on the driver's connection, by the same rules. Any statement may write, so under a lease it gets a transaction. */
export function withDriver<Result>(work: (driver: Pool | PoolClient) => Promise<Result>): Promise<Result> {
  const { transaction: open, leases } = surroundings();
  if (open) return work(open.driver ?? afterEnd());
  return leases.length > 0 ? transaction(() => withDriver(work)) : work(connection().pool);
}

/** Prisma must never end a transaction behind the back of SQL that shares its connection. */
const LIMITS = { maxWait: 60_000, timeout: 2 ** 31 - 1 };

/**
 * All that `work` writes commits together, and only if every lease around it is still held. Keep it short, and never
 * call GitHub in it.
 */
export function transaction<Result>(work: () => Promise<Result>): Promise<Result> {
  const { transaction: outer, leases } = surroundings();
  if (outer) return work();
  const open: OpenTransaction = {};
  const run = async (prisma: Prisma.TransactionClient) => {
    open.prisma = prisma;
    try {
      if (leases.length > 0) await limitIdleTime();
      const result = await work();
      for (const lease of leases) await holdUntilCommit(lease);
      return result;
    } finally {
      open.prisma = open.driver = undefined;
    }
  };
  return within({ transaction: open, leases }, () => connection().prisma.$transaction(run, LIMITS));
}

function afterEnd(): never {
  throw new Error("A query was made after its transaction had ended.");
}

export class LeaseLostError extends AppError {
  constructor(options?: ErrorOptions) {
    super(
      "conflict",
      "This process was paused or cut off for so long that another took over its work. It has stopped, and repeating it is safe.",
      options,
    );
  }
}

/** The update changes nothing, but locks the row, so the lease cannot change hands before the commit. */
async function holdUntilCommit(lease: HeldLease): Promise<void> {
  const { count } = await db().lease.updateMany({ where: lease, data: { holder: lease.holder } });
  if (count === 0) throw new LeaseLostError();
}

/** A holder that froze in a transaction would block its successor. The embedded database has a watchdog for that. */
async function limitIdleTime(): Promise<void> {
  if (settings().databaseUrl)
    await withDriver((driver) => driver.query("SET LOCAL idle_in_transaction_session_timeout = '30s'"));
}

const READS = /^(?:find|count|aggregate|groupBy)/;

/** Under a lease even a lone write gets a transaction, since that is where leases are checked. */
const writingInTransactions = perConnection(
  () =>
    connection().prisma.$extends({
      query: {
        $allModels: {
          $allOperations: ({ model, operation, args, query }) =>
            READS.test(operation)
              ? query(args)
              : transaction(() => Reflect.get(db(), model)[operation](args)),
        },
      },
    }) as unknown as Models,
);
