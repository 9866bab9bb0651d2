import { fork } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { heldLeases } from "@/lib/db/engine/leases";
import { hasMoreThan } from "@/lib/db/projects/size";
import { packageRoot } from "@/lib/package-root";

/** Up to `mostInPlace` findings and votes, or bytes of source to index, starting a process would cost more. */
export const HEAVY_WORK = {
  recompute: { mostInPlace: 50_000, niceness: 10 },
  snapshot: { mostInPlace: 50_000, niceness: 10 },
  publish: { mostInPlace: 50_000, niceness: 10 },
  prepare: { mostInPlace: 100, niceness: 19 },
  index: { mostInPlace: 100_000, niceness: 10 },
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
  if (!isTooMuch) return work(projectId, argument);

  const child = fork(
    path.join(packageRoot, "dist", "heavy-process.js"),
    [name, String(projectId), argument, JSON.stringify(heldLeases())],
    {
      stdio: ["ignore", "ignore", "inherit", "ipc"],
      execArgv: [],
      // On Linux, each thread would otherwise keep a pool of freed memory of its own.
      env: { ...process.env, MALLOC_ARENA_MAX: "1" },
      signal,
    },
  );
  const [code, killedBy] = await once(child, "exit");
  if (code !== 0) throw new Error(`The ${name} work on project ${projectId} ended with ${code ?? killedBy}.`);
}
