import { spawn } from "node:child_process";
import fs from "node:fs";
import type { Socket } from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@/lib/errors";
import { log } from "@/lib/log";
import { packageRoot } from "@/lib/package-root";
import { connectIfListening, SOCKET_NAME } from "./socket";
import { TLS_REQUEST } from "./wire";

const MAX_SOCKET_PATH_BYTES = 103;
const RESTART_PAUSE_MS = 2_000;

export type Attachment = { url: string; detach: () => Promise<void> };

/** Joins the folder's database process, starting it if needed, and starts it again whenever it dies. */
export async function attachEmbedded(dataDir: string): Promise<Attachment> {
  const socketDir = shortPathTo(dataDir);
  const connect = () => holdDatabase(dataDir, path.join(socketDir.path, SOCKET_NAME));
  let hold = await connect();
  let attached = true;

  const supervise = async () => {
    while (true) {
      await closed(hold);
      if (!attached) return;
      log.warn({ cause: lastLogLine(dataDir) }, "The embedded database stopped. Starting it again.");
      try {
        hold = await connect();
        if (!attached) hold.end();
      } catch (err) {
        log.error({ err }, "The embedded database did not start.");
        await sleep(RESTART_PAUSE_MS);
      }
    }
  };
  const supervising = supervise();

  return {
    url: `postgres://postgres@localhost:5432/postgres?sslmode=disable&host=${encodeURIComponent(socketDir.path)}`,
    detach: async () => {
      attached = false;
      hold.end();
      await supervising;
      socketDir.remove();
    },
  };
}

/** An open connection keeps the database process alive. */
async function holdDatabase(dataDir: string, socketPath: string): Promise<Socket> {
  let child: ReturnType<typeof startProcess> | undefined;
  while (true) {
    const socket = await connectIfListening(socketPath);
    if (socket && (await answers(socket))) return socket;
    if (child?.exitCode || child?.signalCode) {
      const cause = lastLogLine(dataDir) || `it ended with ${child.signalCode ?? `code ${child.exitCode}`}`;
      throw new AppError("unavailable", `The embedded database in ${dataDir} did not start: ${cause}`);
    }
    // A child that has ended without an error found another owner, which may have left since.
    if (!socket && (!child || child.exitCode === 0)) child = startProcess(dataDir);
    await sleep(25);
  }
}

// Detached, so that it outlives this process while another one still uses it.
function startProcess(dataDir: string) {
  const output = fs.openSync(logFile(dataDir), "w");
  const script = path.join(packageRoot, "dist", "embedded-database.js");
  const child = spawn(process.execPath, [script], {
    cwd: dataDir,
    env: { ...process.env, VETBOARD_PACKAGE_ROOT: packageRoot },
    detached: true,
    stdio: ["ignore", "ignore", output],
  });
  fs.closeSync(output);
  child.unref();
  return child;
}

/** False when the process is shutting down, or failed to open its data. */
function answers(socket: Socket): Promise<boolean> {
  socket.write(TLS_REQUEST);
  return new Promise((resolve) => socket.on("data", () => resolve(true)).on("close", () => resolve(false)));
}

const closed = (socket: Socket): Promise<unknown> =>
  socket.closed ? Promise.resolve() : new Promise((resolve) => socket.once("close", resolve));

/** Creates the folder. A socket's path has a small limit, so a deep folder is reached through a link. */
function shortPathTo(dataDir: string): { path: string; remove: () => void } {
  fs.mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  if (Buffer.byteLength(path.join(dataDir, SOCKET_NAME)) <= MAX_SOCKET_PATH_BYTES) {
    return { path: dataDir, remove: () => {} };
  }
  const privateDir = fs.mkdtempSync("/tmp/vetboard-");
  const link = path.join(privateDir, "data");
  fs.symlinkSync(dataDir, link);
  return { path: link, remove: () => fs.rmSync(privateDir, { recursive: true, force: true }) };
}

const logFile = (dataDir: string) => path.join(dataDir, "database.log");
const lastLogLine = (dataDir: string) => fs.readFileSync(logFile(dataDir), "utf8").trim().split("\n").at(-1);
