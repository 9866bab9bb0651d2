// What a big upload does to memory, and to the votes in another project. BENCH_LOG_MIB lists the sizes.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { VERDICTS } from "@/lib/finding/verdict";
import type { ImportSummary } from "@/lib/ingest/summary";
import { millisecondsOf, request, rounded, scattered } from "./load";
import { writeLog } from "./made-up-log";
import { childrenOf, peakMegabytesOf } from "./processes";
import { type Database, SLUG, startServer, useNewDatabase, vetboard } from "./site";

const SIZES = (process.env.BENCH_LOG_MIB ?? "50,250").split(",").map(Number);
const BIG_PROJECT = "big";
const VOTED_MIB = 0.1;
const WARM_UP_VOTES = 200;
const IDLE_VOTES = 600;
const PAUSE_MS = 20;
const WATCH_MS = 100;

export async function measureBigLog(): Promise<void> {
  for (const mebibytes of SIZES) {
    const log = writeLog(mebibytes);
    console.log(`${mebibytes} MiB, ${log.results} results`);
    const [server, embedded] = [await measure("server", log), await measure("embedded", log)];
    const names = [...new Set([server, embedded].flatMap(Object.keys))];
    console.table(
      Object.fromEntries(
        names.map((name) => [name, { server: server[name] ?? "none", embedded: embedded[name] ?? "none" }]),
      ),
    );
  }
}

async function measure(
  database: Database,
  log: ReturnType<typeof writeLog>,
): Promise<Record<string, number>> {
  await useNewDatabase(database);
  await vetboard("import", writeLog(VOTED_MIB).file, "--project", SLUG);
  const voter = await headersFor("voter", "--project", SLUG);
  const sender = await headersFor("ci", "--ci", "--project", BIG_PROJECT);
  const { url, pid, stop } = await startServer();
  const voteWhile = await voting(url, voter);
  await voteWhile((count) => count < WARM_UP_VOTES);
  const idle = await voteWhile((count) => count < IDLE_VOTES);

  const stopWatching = watchMemory(pid);
  let importMs = 0;
  const importing = millisecondsOf(() => upload(url, sender, log)).then((ms) => {
    importMs = ms;
  });
  const [during] = await Promise.all([voteWhile(() => importMs === 0), importing]);
  const peaks = stopWatching();
  await stop();
  return {
    "import s": rounded(importMs / 1000),
    "vote p99 idle ms": rounded(quantile(idle, 0.99)),
    "vote p99 during ms": rounded(quantile(during, 0.99)),
    "p99 ratio": rounded(quantile(during, 0.99) / quantile(idle, 0.99)),
    "longest vote ms": rounded(quantile(during, 1)),
    "votes during": during.length,
    ...peaks,
  };
}

type Headers = Record<string, string>;

const headersFor = async (...args: string[]): Promise<Headers> => ({
  authorization: `Bearer ${(await vetboard("token", "create", ...args)).stdout.trim()}`,
});

/** Returns a function that votes for as long as it is told to, and gives each vote's time. */
async function voting(url: string, headers: Headers) {
  const page = JSON.parse(await request(`${url}/api/v1/projects/${SLUG}/findings?limit=200`, { headers }));
  const ids: string[] = page.items.map(({ id }: { id: string }) => id);
  let cast = 0;
  return async (goesOn: (count: number) => boolean): Promise<number[]> => {
    const times: number[] = [];
    for (; goesOn(times.length); cast++) {
      // Each round changes every verdict, since a repeated vote writes nothing.
      const body = { verdict: VERDICTS[Math.floor(cast / ids.length) % 2] };
      const address = `${url}/api/v1/findings/${scattered(ids, cast)}/vote`;
      times.push(await millisecondsOf(() => request(address, { method: "PUT", headers, body })));
      await sleep(PAUSE_MS);
    }
    return times;
  };
}

const quantile = (times: number[], share: number): number =>
  times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1] ?? 0;

async function upload(url: string, headers: Headers, { file, results }: ReturnType<typeof writeLog>) {
  const sent = http.request(`${url}/api/v1/projects/${BIG_PROJECT}/imports`, {
    method: "POST",
    headers: { ...headers, "content-length": fs.statSync(file).size },
  });
  const [response] = await once(fs.createReadStream(file).pipe(sent), "response");
  const summary = (await json(response)) as ImportSummary;
  if (summary.created !== results)
    throw new Error(`The import answered ${JSON.stringify(summary).slice(0, 300)}`);
}

/** Follows the server and what it starts. Returns the function that stops, and gives each kind's peak. */
function watchMemory(serverPid: number): () => Record<string, number> {
  const peaks: Record<string, number> = {};
  const look = () => {
    for (const pid of [serverPid, ...childrenOf(serverPid)]) {
      const kind = pid === serverPid ? "web" : kindOf(pid);
      if (kind) peaks[`peak MB: ${kind}`] = Math.max(peaks[`peak MB: ${kind}`] ?? 0, peakMegabytesOf(pid));
    }
  };
  const timer = setInterval(look, WATCH_MS);
  return () => {
    clearInterval(timer);
    look();
    return peaks;
  };
}

/** Undefined once it has ended. */
function kindOf(pid: number): string | undefined {
  try {
    const command = fs.readFileSync(`/proc/${pid}/cmdline`, "utf8");
    return /heavy-process\.js\0(\w+)|(embedded-database)/.exec(command)?.slice(1).find(Boolean);
  } catch {
    return undefined;
  }
}
