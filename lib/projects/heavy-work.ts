import { fork } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { heldLeases } from "@/lib/db/engine/leases";
import { hasMoreThan } from "@/lib/db/projects/size";
import { packageRoot } from "@/lib/package-root";

/** Up to `mostInPlace` findings and votes, or bytes to index or import, starting a process would cost more. */
export const HEAVY_WORK = {
  recompute: { mostInPlace: 50_000, niceness: 10 },
  snapshot: { mostInPlace: 50_000, niceness: 10 },
  publish: { mostInPlace: 50_000, niceness: 10 },
  prepare: { mostInPlace: 100, niceness: 19 },
  index: { mostInPlace: 100_000, niceness: 10 },
  // Someone is waiting for it, and on embedded Postgres so is every vote during its transactions.
  import: { mostInPlace: 100_000, niceness: 0 },
};
export type HeavyWork = keyof typeof HEAVY_WORK;

/** Without a `size`, that of the project decides. */
type Request = { projectId: number; argument?: string; size?: number; signal?: AbortSignal };

export async function isTooMuchInPlace(name: HeavyWork, projectId: number): Promise<boolean> {
  const { mostInPlace } = HEAVY_WORK[name];
  return (
    (await hasMoreThan(mostInPlace, "votes", projectId)) || hasMoreThan(mostInPlace, "findings", projectId)
  );
}

/**
 * Much work gets a process of its own, so that it blocks no request and its memory is given back. That process finds
 * `work` by its name, in lib/jobs/heavy-process.ts, and writes only while this one's leases hold.
 */
export async function runHeavyWork(
  name: HeavyWork,
  work: (projectId: number, argument: string) => Promise<void>,
  { projectId, argument = "", size, signal }: Request,
): Promise<void> {
  const isTooMuch =
    size === undefined ? await isTooMuchInPlace(name, projectId) : size > HEAVY_WORK[name].mostInPlace;
  return isTooMuch ? runInChild(name, { projectId, argument, signal }) : work(projectId, argument);
}

/** `input` is the descriptor of an open file, which becomes the child's standard input. */
export async function runInChild(
  name: HeavyWork,
  { projectId, argument = "", input, signal }: Partial<Request> & { input?: number },
): Promise<void> {
  const child = fork(
    path.join(packageRoot, "dist", "heavy-process.js"),
    [name, String(projectId), argument, JSON.stringify(heldLeases())],
    {
      stdio: [input ?? "ignore", "ignore", "inherit", "ipc"],
      execArgv: [],
      // On Linux, each thread would otherwise keep a pool of freed memory of its own.
      env: { ...process.env, MALLOC_ARENA_MAX: "1" },
      signal,
    },
  );
  const [code, killedBy] = await once(child, "exit");
  const subject = projectId === undefined ? "" : ` on project ${projectId}`;
  if (code !== 0) throw new Error(`The ${name} work${subject} ended with ${code ?? killedBy}.`);
}
