import type { Prisma } from "@/lib/db/generated/client";
import { AppError } from "@/lib/errors";
import { settings } from "@/lib/settings";
import { connection, type HeldLease, perConnection, surroundings, within } from "./connection";

/** SQL goes through ./sql, and a transaction through `transaction`. */
type Models = Pick<Prisma.TransactionClient, Prisma.TypeMap["meta"]["modelProps"]>;

/** Prisma's models, in the open transaction if there is one. On embedded Postgres, a query beside it would wait for ever. */
export function db(): Models {
  const { transaction, leases } = surroundings();
  return transaction ?? (leases.length > 0 ? writingInTransactions() : connection().prisma);
}

/**
 * All that `work` writes commits together, and only if every lease around it is still held. Keep it short, and never
 * call GitHub in it.
 */
export function transaction<Result>(
  work: (client: Prisma.TransactionClient) => Promise<Result>,
): Promise<Result> {
  const { transaction: open, leases } = surroundings();
  if (open) return work(open);
  return connection().prisma.$transaction(
    async (client) => {
      if (leases.length > 0) await limitIdleTime(client);
      const result = await within({ transaction: client, leases }, () => work(client));
      for (const lease of leases) await holdUntilCommit(client, lease);
      return result;
    },
    { maxWait: 60_000, timeout: 120_000 },
  );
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
async function holdUntilCommit(client: Prisma.TransactionClient, lease: HeldLease): Promise<void> {
  const { count } = await client.lease.updateMany({ where: lease, data: { holder: lease.holder } });
  if (count === 0) throw new LeaseLostError();
}

/** A holder that froze in a transaction would block its successor. The embedded database has a watchdog for that. */
async function limitIdleTime(client: Prisma.TransactionClient): Promise<void> {
  if (settings().databaseUrl) await client.$executeRaw`SET LOCAL idle_in_transaction_session_timeout = '30s'`;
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
              : transaction((client) => Reflect.get(client, model)[operation](args)),
        },
      },
    }) as unknown as Models,
);
