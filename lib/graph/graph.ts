export const GRAPH_PURPOSES = ["goroutine", "writes-pointer", "third-party", "flow"] as const;
export type GraphPurpose = (typeof GRAPH_PURPOSES)[number];

export const GRAPH_FORMATS = ["paths", "dot", "flow"] as const;

export type Edge = [from: number, to: number];

/** An analyzer's evidence. `root` and the edges are indexes into `nodes`. */
export type Graph = {
  purpose: GraphPurpose;
  /** How the analyzer wrote it. Path lists can hold calls that do not exist. */
  format: (typeof GRAPH_FORMATS)[number];
  root: number;
  /** A step of a flow also has its place. */
  nodes: { label: string; path?: string; line?: number }[];
  edges: Edge[];
  /** Where the paths end. Without it, they end at the nodes that lead nowhere. */
  ends?: number[];
};

/**
 * Vetboard's own graph around one function, which is the root. Its edges too lead away from the root, so an edge to a
 * caller runs against the call. Its ends are the entry points.
 */
export type CallGraph = Pick<Graph, "root" | "edges"> & {
  purpose: "calls";
  format: "source";
  nodes: CallNode[];
  ends: number[];
  /** The edges that only a name supports. */
  guesses: Edge[];
};

/** A caller's place is that of its call, a callee's that of the call to it, and the root's that of its name. */
export type CallNode = { label: string; path: string; line: number; column: number } & (
  | { role: "root" | "caller" }
  | { role: "callee"; name: string; nth: number }
);

export type AnyGraph = Graph | CallGraph;

export const isCaller = (graph: AnyGraph, node: number): boolean =>
  graph.purpose === "calls" && graph.nodes[node]?.role === "caller";

export function guessTest(graph: AnyGraph): (edge: Edge) => boolean {
  const guesses = new Set(graph.purpose === "calls" ? graph.guesses.map(String) : []);
  return (edge) => guesses.size > 0 && guesses.has(String(edge));
}

export const callLabel = (name: string, arity: number | string): string => `${name}/${arity}`;

export function parseCallLabel(label: string): { name: string; arity: number | null } {
  const slash = label.lastIndexOf("/");
  const arity = label.slice(slash + 1);
  return slash >= 0 && /^\d{1,4}$/.test(arity)
    ? { name: label.slice(0, slash), arity: Number(arity) }
    : { name: label, arity: null };
}

export function successorLists(nodeCount: number, edges: Edge[]): number[][] {
  const successors = Array.from({ length: nodeCount }, (): number[] => []);
  for (const [from, to] of edges) successors[from]?.push(to);
  return successors;
}

/** The nodes that lead to no other. */
export const deadEnds = (successors: number[][]): number[] =>
  [...successors.keys()].filter((node) => successors[node]?.every((next) => next === node));

export const predecessorLists = (nodeCount: number, edges: Edge[]): number[][] =>
  successorLists(
    nodeCount,
    edges.map(([from, to]) => [to, from]),
  );

/** Adds everything reachable from `start` to `seen`, without walking through what is already there. */
export function reachable(neighbours: number[][], start: number, seen = new Set<number>()): Set<number> {
  const pending = [start];
  seen.add(start);
  for (const node of pending) {
    for (const next of neighbours[node] ?? []) {
      if (!seen.has(next)) pending.push(next);
      seen.add(next);
    }
  }
  return seen;
}
