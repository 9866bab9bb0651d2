import pg from "pg";
import { AppError, messageOf } from "@/lib/errors";
import { log } from "@/lib/log";
import { settings } from "@/lib/settings";
import { type DatabaseAddress, parseDatabaseUrl } from "./database-url";
import { diskFullError } from "./disk-full";
import { type Attachment, attachEmbedded } from "./embedded/attach";
import { refusedConnection, requirePrivileges } from "./privileges";
import { chooseSchema } from "./schemas";

const CONNECT_TIMEOUT_MS = 60_000;

/** Prisma sends and reads times without their zone. PgBouncer keeps these two for each client, and no others. */
const TIME_SETTINGS = "SET TIME ZONE 'UTC'; SET DateStyle = 'ISO'";

export type OpenPool = Awaited<ReturnType<typeof openPool>>;

/** Connects to the server or to the embedded database, and finds out how it is hosted. */
export async function openPool() {
  const { url, detach } = await locateDatabase();
  const address = parseDatabaseUrl(url);
  const { schema, keepsSessions } = await inspect(address).catch(async (error) => {
    await detach();
    throw error;
  });
  const pool = new pg.Pool({
    connectionString: address.connectionString,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    onConnect: (client) => {
      // The query in flight reports a lost connection. Unheard, the event would end the process.
      client.on("error", () => {});
      // No query here runs long enough to repay being compiled.
      return client.query(keepsSessions ? `${TIME_SETTINGS}; SET jit = off` : TIME_SETTINGS);
    },
  });
  pool.on("error", (err) => log.warn({ err }, "An idle database connection was lost."));
  return { pool, schema, keepsSessions, disconnect: () => pool.end().finally(detach) };
}

async function inspect({ connectionString, schema: named }: DatabaseAddress) {
  const client = await connect(connectionString);
  try {
    const schema = await chooseSchema(client, named);
    await requirePrivileges(client, schema);
    return { schema, keepsSessions: await hasOwnSession(client) };
  } finally {
    await client.end();
  }
}

async function connect(connectionString: string): Promise<pg.Client> {
  let client: pg.Client | undefined;
  try {
    client = new pg.Client({ connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
    await client.on("error", () => {}).connect();
    return client;
  } catch (cause) {
    const reason = messageOf(cause) || "the connection was refused";
    throw (
      (client && refusedConnection(cause, client)) ??
      new AppError("unavailable", `Cannot connect to the database at DATABASE_URL: ${reason}.`, { cause })
    );
  }
}

/** A pooler greets a client with a process id that it made up. Embedded Postgres has one session for all. */
async function hasOwnSession(client: pg.Client): Promise<boolean> {
  const { rows } = await client.query<{ pid: number }>("SELECT pg_backend_pid() AS pid");
  return settings().databaseUrl !== undefined && rows[0]?.pid === Reflect.get(client, "processID");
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
