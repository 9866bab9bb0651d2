import { findCallers } from "@/lib/code/callers";
import type { CodeBase } from "@/lib/code/code-base";
import { type Definition, findDefinitions } from "@/lib/code/definitions";
import { factsOf } from "@/lib/code/facts";
import { indexFile } from "@/lib/code/index-file";
import { parseTree } from "@/lib/code/syntax/parse";
import type { KnownCall } from "./code-bases";

const MOST_CALLERS = 1_000;
/** The first rounds include compiling, which a large code base pays only once. */
const WARM_UP_ROUNDS = 4;
const ROUNDS = 6;

export type Share = { count: number; of: number };

const shareOf = (outcomes: boolean[]): Share => ({
  count: outcomes.filter(Boolean).length,
  of: outcomes.length,
});

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

async function timed<Result>(times: number[], ask: () => Promise<Result>): Promise<Result> {
  const start = performance.now();
  const result = await ask();
  times.push(performance.now() - start);
  return result;
}

const isRight = (call: KnownCall, definition?: Definition) =>
  definition?.path === call.defPath && definition.line === call.defLine;

export async function measureDefinitions(base: CodeBase, calls: KnownCall[]) {
  const times: number[] = [];
  const answers: { call: KnownCall; found: Definition[] }[] = [];
  for (const call of calls)
    answers.push({ call, found: await timed(times, () => findDefinitions(base, call)) });
  const inside = answers.filter(({ call }) => call.defPath !== "");
  const outside = answers.filter(({ call }) => call.defPath === "");
  return {
    first: shareOf(inside.map(({ call, found }) => isRight(call, found[0]))),
    listed: shareOf(inside.map(({ call, found }) => found.some((definition) => isRight(call, definition)))),
    outside: shareOf(outside.map(({ found }) => found.length > 0)),
    misses: answers.filter(({ call, found }) => (call.defPath ? !isRight(call, found[0]) : found.length > 0)),
    medianMs: median(times),
  };
}

/** Precision counts only the listed callers whose true definition is known, which are those in the sample. */
export async function measureCallers(base: CodeBase, calls: KnownCall[]) {
  const placeOf = ({ path, line, column }: Pick<KnownCall, "path" | "line" | "column">) =>
    `${path}:${line}:${column}`;
  const targetOf = ({ defPath, defLine }: KnownCall) => `${defPath}:${defLine}`;
  const known = new Map(calls.map((call) => [placeOf(call), call]));
  const inside = calls.filter(({ defPath }) => defPath !== "");
  const times: number[] = [];
  const recalled = new Set<KnownCall>();
  const listed: boolean[] = [];
  for (const [target, { defPath, defLine }] of new Map(inside.map((call) => [targetOf(call), call]))) {
    const callers = await timed(times, () =>
      findCallers(base, { path: defPath, line: defLine }, MOST_CALLERS),
    );
    for (const call of callers.calls.flatMap((caller) => known.get(placeOf(caller)) ?? [])) {
      listed.push(targetOf(call) === target);
      if (targetOf(call) === target) recalled.add(call);
    }
  }
  return {
    recall: shareOf(inside.map((call) => recalled.has(call))),
    precision: shareOf(listed),
    misses: inside.filter((call) => !recalled.has(call)),
    medianMs: median(times),
  };
}

async function processorMs(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** Mean processor time to parse every file, and to index and serialize it. They take turns, so other load slows both. */
export async function measureIndexing(files: Map<string, string>) {
  const parseAll = async () => {
    for (const [path, text] of files) {
      const facts = factsOf(path);
      if (facts) (await parseTree(facts, text))?.tree.delete();
    }
  };
  const indexAll = async () => {
    for (const [path, text] of files) JSON.stringify(await indexFile(path, text));
  };
  for (let round = 0; round < WARM_UP_ROUNDS; round++) await indexAll();
  const cost = { parseMs: 0, indexMs: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    cost.parseMs += (await processorMs(parseAll)) / ROUNDS;
    cost.indexMs += (await processorMs(indexAll)) / ROUNDS;
  }
  return cost;
}
