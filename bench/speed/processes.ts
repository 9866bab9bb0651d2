import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";

const MS_A_TICK = 10;

const procFile = (pid: number, name: string) => fs.readFileSync(`/proc/${pid}/${name}`, "utf8");

export function cpuMsOf(pid: number): number {
  const [user, system] = procFile(pid, "stat").split(") ")[1]?.split(" ").slice(11, 13) ?? [];
  return (Number(user) + Number(system)) * MS_A_TICK;
}

/** The most resident memory that it has had. Zero once it has ended. */
export function peakMegabytesOf(pid: number): number {
  try {
    return Math.round(Number(/VmHWM:\s*(\d+)/.exec(procFile(pid, "status"))?.[1] ?? 0) / 1024);
  } catch {
    return 0;
  }
}

export const childrenOf = (pid: number): number[] =>
  procFile(pid, `task/${pid}/children`).split(" ").filter(Boolean).map(Number);

const scratchFolders: string[] = [];
process.once("exit", () => {
  for (const folder of scratchFolders) fs.rmSync(folder, { recursive: true, force: true });
});

export function scratchFolder(): string {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "vetboard-bench-"));
  scratchFolders.push(folder);
  return folder;
}

let databases = 0;

export async function newDatabase(): Promise<string> {
  const name = `bench_${++databases}`;
  const server = process.env.TEST_DATABASE_URL ?? "";
  const client = new pg.Client(server);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
  return Object.assign(new URL(server), { pathname: name }).href;
}

export async function freePort(): Promise<number> {
  const server = net.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Waits until `probe` succeeds. The server ends with the benchmark, if it has not been stopped before. */
export async function whenReady(server: ChildProcess, probe: () => Promise<unknown>) {
  const exited = once(server, "exit");
  process.prependOnceListener("exit", () => server.kill());
  while ((await probe().catch(() => null)) === null) {
    if (server.exitCode !== null) throw new Error(`${server.spawnargs.join(" ")} did not start.`);
    await sleep(200);
  }
  return {
    pid: server.pid ?? 0,
    async stop() {
      server.kill();
      await exited;
    },
  };
}
