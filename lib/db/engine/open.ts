import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { PrismaClient } from "@/lib/db/generated/client";
import { AppError, messageOf } from "@/lib/errors";
import { log } from "@/lib/log";
import { settings } from "@/lib/settings";
import { setConnection } from "./client";
import { diskFullError } from "./disk-full";
import { type Attachment, attachEmbedded } from "./embedded/attach";
import { prepareQueues } from "./jobs";
import { migrate } from "./migrate";

/** Connects, migrates, and makes `db()` work. Returns the function that closes it all again. */
export async function openDatabase(): Promise<() => Promise<void>> {
  const { pool, disconnect } = await connect();
  const close = () => {
    setConnection(undefined);
    return disconnect();
  };
  try {
    await withClient(pool, migrate);
    const boss = await prepareQueues(pool);
    setConnection({ prisma: new PrismaClient({ adapter: new PrismaPg(pool) }), pool, boss });
    return close;
  } catch (error) {
    await close();
    throw error;
  }
}

/** One connection to the database as it is, with no migration applied. */
export async function withBareDatabase(work: (client: pg.ClientBase) => Promise<void>): Promise<void> {
  const { pool, disconnect } = await connect();
  await withClient(pool, work).finally(disconnect);
}

async function connect() {
  const { url, detach } = await locateDatabase();
  // Prisma sends times without a zone, so a server in another zone would shift them.
  // No query here runs long enough to repay being compiled.
  const pool = new pg.Pool({
    connectionString: url,
    options: "-c TimeZone=UTC -c jit=off",
    connectionTimeoutMillis: 60_000,
  });
  pool.on("error", (err) => log.warn({ err }, "An idle database connection was lost."));
  // The query in flight reports the loss. Unheard, the event would end the process.
  pool.on("connect", (client) => client.on("error", () => {}));
  return { pool, disconnect: () => pool.end().finally(detach) };
}

async function withClient(pool: pg.Pool, work: (client: pg.ClientBase) => Promise<void>): Promise<void> {
  const client = await pool.connect().catch((cause) => {
    const reason = messageOf(cause) || "the connection was refused";
    throw new AppError("unavailable", `Cannot connect to the database at DATABASE_URL: ${reason}.`, {
      cause,
    });
  });
  await work(client).finally(() => client.release());
}

async function locateDatabase(): Promise<Attachment> {
  const { databaseUrl, dataDir } = settings();
  if (databaseUrl) return { url: databaseUrl, detach: async () => {} };
  return attachEmbedded(dataDir).catch((cause) => {
    const explained = diskFullError(cause) ?? cause;
    if (explained instanceof AppError) throw explained;
    throw new AppError("unavailable", `Cannot use ${dataDir} as VETBOARD_DATA_DIR: ${messageOf(cause)}.`, {
      cause,
    });
  });
}
