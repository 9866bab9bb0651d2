import { groupBy } from "@/lib/collections";
import { fileNameOf, fullNameOf } from "@/lib/finding/place";
import type { CallGraph, CallNode } from "@/lib/graph/graph";
import { findCallers } from "./callers";
import type { CodeBase } from "./code-base";
import { findDefinitions } from "./definitions";
import { type Name, readCode } from "./read-code";
import { isTestPath } from "./test-paths";

/** Each costs a search of the code base. */
const MOST_SEARCHES = 40;
const MOST_CALLS_A_FUNCTION = 200;
const MOST_CALLEES = 20;
/** This many of the function's callers are followed to the top first, so that a wide graph still has entry points. */
const FIRST_CLIMBS = 4;

type Flagged = { path: string; text: string; line: number; endLine: number };

/** A function by the line of its name. Null for code at the top of a file, which nothing calls. */
type Holder = { path: string; line: number } | null;

/** The graph around some flagged lines. It is incomplete if the callers of some function were not all looked for. */
export async function buildCallGraph(base: CodeBase, { path, text, line, endLine }: Flagged) {
  const code = await readCode(path, text);
  const own = code?.functionAround(line) ?? null;
  const root: CallNode = {
    role: "root",
    path,
    ...(own ? { label: own.name, line: own.line, column: own.column } : topLevel(path, line)),
  };
  const graph: CallGraph = {
    purpose: "calls",
    format: "source",
    root: 0,
    nodes: [root],
    edges: [],
    ends: [],
    guesses: [],
  };

  await addCallees(
    graph,
    base,
    path,
    code?.names.filter((name) => name.line >= line && name.line <= endLine) ?? [],
  );
  const isComplete = await addCallers(graph, base, own && { path, line: own.line });
  tellNamesakesApart(graph.nodes.filter(({ role }) => role === "caller"));
  return { graph, isComplete };
}

const topLevel = (path: string, line: number) => ({
  label: fileNameOf(path),
  line,
  column: 1,
});

function tellNamesakesApart(callers: CallNode[]): void {
  for (const namesakes of groupBy(callers, ({ label }) => label).values()) {
    if (new Set(namesakes.map(({ path }) => fileNameOf(path))).size === 1) continue;
    for (const node of namesakes) node.label += ` (${fileNameOf(node.path)})`;
  }
}

function link(graph: CallGraph, from: number, to: number, isGuess: boolean): void {
  if (graph.edges.some(([one, other]) => one === from && other === to)) return;
  graph.edges.push([from, to]);
  if (isGuess) graph.guesses.push([from, to]);
}

async function addCallees(graph: CallGraph, base: CodeBase, path: string, flagged: Name[]): Promise<void> {
  const labels = new Set<string>();
  for (const { text, line, start } of flagged.filter(({ isCall }) => isCall).slice(0, MOST_CALLEES)) {
    const place = { path, line, column: start + 1 };
    const [best] = await findDefinitions(base, place);
    const label = best ? fullNameOf(best) : text;
    if (labels.has(label)) continue;
    labels.add(label);
    const nth = flagged.filter(
      (name) => name.text === text && name.line === line && name.start < start,
    ).length;
    link(
      graph,
      graph.root,
      graph.nodes.push({ role: "callee", label, name: text, nth, ...place }) - 1,
      best?.isGuess ?? false,
    );
  }
}

/** Returns whether every caller was looked for. */
async function addCallers(graph: CallGraph, base: CodeBase, own: Holder): Promise<boolean> {
  const nodeOf = new Map([[JSON.stringify(own), graph.root]]);
  const unsearched = new Map([[graph.root, own]]);
  let searches = 0;
  let hasAllCalls = true;

  /** Adds a node's callers, and returns those that are new. */
  async function search(node: number): Promise<number[]> {
    const holder = unsearched.get(node);
    if (holder === undefined || (holder && ++searches > MOST_SEARCHES)) return [];
    unsearched.delete(node);
    const { calls, isComplete } = holder
      ? await findCallers(base, holder, MOST_CALLS_A_FUNCTION)
      : { calls: [], isComplete: true };
    hasAllCalls &&= isComplete;

    const added: number[] = [];
    let isCalled = false;
    for (const { within, isGuess, path, line, column } of inOrderOfInterest(calls)) {
      const caller = within && { path, line: within.line };
      const key = JSON.stringify(caller ?? path);
      let next = nodeOf.get(key);
      if (next === undefined) {
        const label = within ? fullNameOf(within) : topLevel(path, line).label;
        next = graph.nodes.push({ role: "caller", label, path, line, column }) - 1;
        nodeOf.set(key, next);
        unsearched.set(next, caller);
        added.push(next);
      }
      isCalled ||= next !== node;
      link(graph, node, next, isGuess);
    }
    if (!isCalled && isComplete) graph.ends.push(node);
    return added;
  }

  for (const first of (await search(graph.root)).slice(0, FIRST_CLIMBS)) {
    for (let node: number | undefined = first; node !== undefined; ) [node] = await search(node);
  }
  for (const node of unsearched.keys()) await search(node);
  return hasAllCalls && unsearched.size === 0;
}

/** Sure calls come before guesses, and the product's own before those in tests. */
const inOrderOfInterest = <Call extends { path: string; isGuess: boolean }>(calls: Call[]): Call[] => {
  const rank = ({ path, isGuess }: Call) => Number(isGuess) + 2 * Number(isTestPath(path));
  return calls.toSorted((one, other) => rank(one) - rank(other));
};
