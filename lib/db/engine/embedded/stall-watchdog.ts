import { Worker } from "node:worker_threads";

// It counts ticks instead of reading the clock, so a laptop that slept is no stall.
const WATCHER = `
  const { parentPort, workerData: limit } = require("node:worker_threads");
  let silentTicks = 0;
  parentPort.on("message", () => (silentTicks = 0));
  setInterval(() => {
    if (++silentTicks <= limit) return;
    require("node:fs").writeSync(2, "A statement ran for over " + limit + " seconds, so the database restarts.\\n");
    process.kill(process.pid, "SIGKILL");
  }, 1000);
`;

/** PGlite cannot cancel a statement. Another thread ends the process, and a client starts a new one. */
export function exitWhenStalled(seconds: number): void {
  const watcher = new Worker(WATCHER, { eval: true, workerData: seconds });
  watcher.unref();
  setInterval(() => watcher.postMessage(null), 500).unref();
}
