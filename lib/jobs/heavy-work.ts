import { fork } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { hasMoreThan } from "@/lib/db/snapshots";
import { packageRoot } from "@/lib/package-root";
import { renewSnapshots } from "@/lib/report/snapshots";
import { prepareFindings } from "@/lib/review/prepare-findings";
import { refitProject } from "@/lib/review/refit-project";

/** Each goes through a whole project. Up to `mostInPlace` findings and votes, starting a process would cost more. */
export const HEAVY_WORK = {
  refit: { run: refitProject, mostInPlace: 50_000, niceness: 10 },
  snapshot: { run: renewSnapshots, mostInPlace: 50_000, niceness: 10 },
  prepare: { run: prepareFindings, mostInPlace: 100, niceness: 19 },
};
export type HeavyWork = keyof typeof HEAVY_WORK;

/** Much work gets a process of its own, so that it blocks no request and its memory is given back. */
export async function runHeavyWork(name: HeavyWork, projectId: number, signal: AbortSignal): Promise<void> {
  const { run, mostInPlace } = HEAVY_WORK[name];
  const isMuch =
    (await hasMoreThan(mostInPlace, "votes", projectId)) ||
    (await hasMoreThan(mostInPlace, "findings", projectId));
  if (!isMuch) return run(projectId);

  const child = fork(path.join(packageRoot, "dist", "heavy-process.js"), [name, String(projectId)], {
    stdio: ["ignore", "ignore", "inherit", "ipc"],
    execArgv: [],
    signal,
  });
  const [code, killedBy] = await once(child, "exit");
  if (code !== 0) throw new Error(`The ${name} job of project ${projectId} ended with ${code ?? killedBy}.`);
}
