// The embedded database's own process. It runs inside the data folder for as long as any client is connected.
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { lock } from "proper-lockfile";
import { messageOf } from "@/lib/errors";
import { Bridge } from "./bridge";
import { maintain } from "./maintenance";
import { openCluster } from "./pglite";
import { connectIfListening, SOCKET_NAME } from "./socket";
import { exitWhenStalled } from "./stall-watchdog";

const MAINTENANCE_MS = 30_000;
const FIRST_CLIENT_MS = 5_000;
const STATEMENT_LIMIT_SECONDS = 300;

/** Becomes the folder's one owner, unless another process already is. */
async function listenIfUnowned(server: net.Server): Promise<boolean> {
  const retries = { retries: 200, minTimeout: 50, maxTimeout: 50 };
  const unlock = await lock("starting", { realpath: false, stale: 5_000, retries });
  try {
    const owner = await connectIfListening(SOCKET_NAME);
    owner?.destroy();
    if (owner) return false;
    fs.rmSync(SOCKET_NAME, { force: true });
    await once(server.listen(SOCKET_NAME), "listening");
    return true;
  } finally {
    await unlock();
  }
}

function fail(error: unknown): never {
  fs.writeSync(2, `${messageOf(error)}\n`);
  process.exit(1);
}

async function main(): Promise<void> {
  const server = net.createServer({ allowHalfOpen: true });
  const owning = listenIfUnowned(server);
  const opening = owning.then(async (owns) =>
    owns ? new Bridge(await openCluster(path.resolve("postgres"))) : process.exit(0),
  );
  let clients = 0;
  let closing = false;

  const close = async () => {
    closing = true;
    await (await opening).betweenTransactions(async (postgres) => {
      await postgres.close();
      server.close();
      process.exit(0);
    });
  };

  server.on("connection", async (socket) => {
    socket.on("error", () => socket.destroy());
    if (closing) return socket.destroy();
    clients++;
    await (await opening).serve(socket);
    // The last client's socket stays open until this process ends, so that it can wait for that.
    if (--clients === 0 && socket.bytesRead > 0) await close();
    else socket.destroy();
  });

  const bridge = await opening;
  // For an operator. The socket, not this file, is the lock.
  fs.writeFileSync("database.pid", String(process.pid));
  setInterval(() => maintain(bridge), MAINTENANCE_MS);
  setInterval(() => clients === 0 && close(), FIRST_CLIENT_MS);
  exitWhenStalled(STATEMENT_LIMIT_SECONDS);
  process.on("SIGTERM", close).on("SIGINT", close);
}

process.on("uncaughtException", fail);
await main();
