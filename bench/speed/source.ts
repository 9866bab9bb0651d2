import fs from "node:fs";
import path from "node:path";
import { readSource } from "@/bench/definitions/code-bases";
import { median } from "@/bench/definitions/measure";
import { factsOf } from "@/lib/code/facts";
import { readCode } from "@/lib/code/read-code";
import { parseTree } from "@/lib/code/syntax/parse";
import { db } from "@/lib/db/engine/client";
import { snippetLines } from "@/lib/finding/alert";
import { indexProject } from "@/lib/review/source/index-source";
import { millisecondsOf, request, rounded, scattered } from "./load";
import { childrenOf, peakMegabytesOf, scratchFolder } from "./processes";
import { type Database, SLUG, startSite, useNewDatabase, vetboard, withDatabase } from "./site";

const CALLS = 300;

type Files = Map<string, string>;
type Place = { path: string; line: number; column: number };

/** Stores and indexes the code in BENCH_SOURCE, and then asks about calls that are scattered through it. */
export async function measureSource(): Promise<void> {
  const folder = process.env.BENCH_SOURCE;
  if (!folder) return console.log("Set BENCH_SOURCE to a folder with about a million lines of code.");
  const files = readSource(folder);
  const lines = [...files.values()].reduce((sum, text) => sum + snippetLines(text).length, 0);
  console.log(`${files.size} files, ${lines} lines`);
  const calls = await chooseCalls(files);
  console.table({
    server: await measure("server", folder, files, calls),
    embedded: await measure("embedded", folder, files, calls),
  });
}

async function chooseCalls(files: Files): Promise<Place[]> {
  const calls: Place[] = [];
  for (let index = 0; calls.length < CALLS && index < 10 * CALLS; index++) {
    const [file, text] = scattered([...files], index);
    const call = scattered((await readCode(file, text))?.names.filter(({ isCall }) => isCall) ?? [], index);
    if (call) calls.push({ path: file, line: call.line, column: call.start + 1 });
  }
  return calls;
}

async function measure(database: Database, folder: string, files: Files, calls: Place[]) {
  await useNewDatabase(database);
  const log = path.join(scratchFolder(), "log.sarif");
  const locations = [{ physicalLocation: { artifactLocation: { uri: calls[0]?.path } } }];
  fs.writeFileSync(
    log,
    JSON.stringify({
      version: "2.1.0",
      runs: [{ tool: { driver: { name: "bench" } }, results: [{ locations }] }],
    }),
  );

  const { id, ...stored } = await withDatabase(async () => {
    const importMs = await millisecondsOf(() =>
      vetboard("import", log, "--source", folder, "--project", SLUG),
    );
    const { id, projectId } = await db().finding.findFirstOrThrow();
    const parseMs = await millisecondsOf(() => parseAll(files));
    const { ms, megabytes } = await watchNewProcess(() => indexProject(projectId));
    return {
      id,
      "import s": rounded(importMs / 1000),
      "parse s": rounded(parseMs / 1000),
      "index s": rounded(ms / 1000),
      ratio: rounded(ms / parseMs, 2),
      "index MB": megabytes,
    };
  });
  return { ...stored, ...(await timeQuestions(id, calls)) };
}

async function parseAll(files: Files): Promise<void> {
  for (const [file, text] of files) {
    const facts = factsOf(file);
    if (facts) (await parseTree(facts, text))?.tree.delete();
  }
}

async function watchNewProcess(work: () => Promise<void>) {
  const earlier = childrenOf(process.pid);
  let megabytes = 0;
  const watch = setInterval(() => {
    const started = childrenOf(process.pid).filter((pid) => !earlier.includes(pid));
    megabytes = Math.max(megabytes, ...started.map(peakMegabytesOf));
  }, 200);
  const ms = await millisecondsOf(work).finally(() => clearInterval(watch));
  return { ms, megabytes };
}

/** Each call's definition, and then the callers of that definition, on a server that has just started. */
async function timeQuestions(findingId: string, calls: Place[]) {
  const { url, token, pid, stop } = await startSite();
  const times = { definitions: [] as number[], callers: [] as number[] };
  async function ask(route: keyof typeof times, { path, line, column }: Place): Promise<Place[]> {
    const query = new URLSearchParams({ path, line: String(line), column: String(column), limit: "1000" });
    const started = performance.now();
    const answer = await request(`${url}/api/v1/findings/${findingId}/${route}?${query}`, {
      headers: { authorization: `Bearer ${token}` },
    });
    times[route].push(performance.now() - started);
    return JSON.parse(answer).items;
  }
  for (const call of calls) {
    const [definition] = await ask("definitions", call);
    if (definition) await ask("callers", definition);
  }
  const megabytes = peakMegabytesOf(pid);
  await stop();
  const slowest = (all: number[]) => all.toSorted((a, b) => b - a)[Math.floor(all.length / 20)] ?? 0;
  const summary = (all: number[]) => `${rounded(median(all))} (${Math.round(slowest(all))})`;
  return {
    "definition ms (p95)": summary(times.definitions),
    "callers ms (p95)": summary(times.callers),
    "web MB": megabytes,
  };
}
