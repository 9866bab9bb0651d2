import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { packageFile } from "@/lib/package-root";
import { outlineFiles } from "@/lib/review/source/index-source";
import type { outlineTexts } from "@/lib/review/source/outline-texts";

/** Each has its own parsers, and a third would take the process past 500 MB. */
const THREADS = 2;

/** Only the threads parse, so this one is free to keep its transactions short. */
export async function indexInThreads(projectId: number, place: string): Promise<void> {
  const workers = Array.from({ length: THREADS }, () => new Worker(packageFile("dist/index-worker.js")));
  const outliners = workers.map((worker): typeof outlineTexts => async (files) => {
    worker.postMessage(files);
    const [outlines] = await once(worker, "message");
    return outlines;
  });
  await outlineFiles(projectId, place, outliners).finally(() =>
    Promise.all(workers.map((worker) => worker.terminate())),
  );
}
