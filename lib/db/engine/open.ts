import type { ClientBase } from "pg";
import { PrismaClient } from "@/lib/db/generated/client";
import { SharingAdapter } from "./adapter";
import { setConnection } from "./connection";
import { prepareQueues } from "./jobs";
import { migrate } from "./migrate";
import { type OpenPool, openPool } from "./pool";
import { refusedMigration } from "./privileges";

type Work = (client: ClientBase, schema: string) => Promise<void>;

/** Connects, migrates, and makes `db()` work. Returns the function that closes it all again. */
export async function openDatabase({ migrates = true } = {}): Promise<() => Promise<void>> {
  const opened = await openPool();
  const { pool, schema, keepsSessions } = opened;
  const close = () => {
    setConnection(undefined);
    return opened.disconnect();
  };
  try {
    if (migrates) await withClient(opened, migrate);
    const boss = await prepareQueues(pool, schema);
    const adapter = new SharingAdapter(pool, { schema });
    setConnection({ prisma: new PrismaClient({ adapter }), pool, boss, schema, keepsSessions });
    return close;
  } catch (error) {
    await close();
    throw refusedMigration(error) ?? error;
  }
}

/** One connection to the database as it is, with no migration applied. */
export async function withBareDatabase(work: Work): Promise<void> {
  const opened = await openPool();
  try {
    await withClient(opened, work);
  } catch (error) {
    throw refusedMigration(error) ?? error;
  } finally {
    await opened.disconnect();
  }
}

async function withClient({ pool, schema }: OpenPool, work: Work): Promise<void> {
  const client = await pool.connect();
  await work(client, schema).finally(() => client.release());
}
