// A graph is shown as its tree of shortest paths from the root, cut back to a set of shown nodes.
import { type AnyGraph, deadEnds, type Edge, predecessorLists, reachable, successorLists } from "./graph";

export const MOST_NODES_AT_FIRST = 25;
/** More branches than this do not fit side by side at a readable size. */
const MOST_ENDS_AT_FIRST = 4;

type PathTree = {
  successors: number[][];
  /** Null for the root, and for the start of a part that the root does not reach. */
  parents: (number | null)[];
  /** Nearest to the root first. */
  order: number[];
  /** How many nodes hang from each node, itself included. */
  sizes: number[];
  /** Where the analyzer's search stopped, or the entry points. */
  ends: Set<number>;
  /** What the flagged line calls. They lead to no end, and are shown beside the paths that do. */
  callees: number[];
};

export function pathTree(graph: AnyGraph): PathTree {
  const { nodes, edges, root } = graph;
  const successors = successorLists(nodes.length, edges);
  const predecessors = predecessorLists(nodes.length, edges);
  const parents: PathTree["parents"] = nodes.map(() => null);
  const reached = new Set<number>();
  const uncalled = [...nodes.keys()].filter((node) => predecessors[node]?.length === 0);
  for (const start of [root, ...uncalled, ...nodes.keys()]) {
    if (reached.has(start)) continue;
    reached.add(start);
    const pending = [start];
    for (const node of pending) {
      for (const next of successors[node]?.filter((candidate) => !reached.has(candidate)) ?? []) {
        reached.add(next);
        parents[next] = node;
        pending.push(next);
      }
    }
  }
  const order = [...reached];
  const sizes = nodes.map(() => 1);
  for (const node of order.toReversed()) {
    const parent = parents[node];
    if (parent != null) sizes[parent] = (sizes[parent] ?? 0) + (sizes[node] ?? 0);
  }
  const ends = new Set(graph.ends ?? deadEnds(successors));
  const callees = order.filter((node) => graph.purpose === "calls" && graph.nodes[node]?.role === "callee");
  return { successors, parents, order, sizes, ends, callees };
}

/** Adds nodes, each with the shortest path to it. */
export function withPathsTo({ parents }: PathTree, shown: ReadonlySet<number>, nodes: number[]): Set<number> {
  const wider = new Set(shown);
  for (const node of nodes) {
    const path: number[] = [];
    for (let step: number | null = node; step !== null && !wider.has(step); step = parents[step] ?? null) {
      path.push(step);
    }
    for (const step of path.reverse()) wider.add(step);
  }
  return wider;
}

/** The root, and the shortest paths to the nearest ends. */
export function shownAtFirst(tree: PathTree): Set<number> {
  const { order, sizes, ends, callees } = tree;
  const endsFirst = [
    ...order.filter((node) => ends.has(node)),
    ...order.filter((node) => sizes[node] === 1 && !ends.has(node) && !callees.includes(node)),
  ];
  let shown = new Set([...order.slice(0, 1), ...callees.slice(0, MOST_ENDS_AT_FIRST)]);
  for (const [index, end] of endsFirst.slice(0, MOST_ENDS_AT_FIRST).entries()) {
    const wider = withPathsTo(tree, shown, [end]);
    if (wider.size <= MOST_NODES_AT_FIRST) shown = wider;
    else if (index === 0) return new Set([...wider].slice(0, MOST_NODES_AT_FIRST));
  }
  return shown;
}

export type Branch = { node: number; depth: number; children: Branch[]; more: number; isEnd: boolean };

export type Folded = {
  roots: Branch[];
  /** Every branch, each before its children. */
  rows: Branch[];
  /** Every call between two shown nodes. */
  edges: Edge[];
};

/** Branches keep the order in which they were shown, so what is unfolded comes after what was there. */
export function fold(tree: PathTree, shown: ReadonlySet<number>): Folded {
  const branches = new Map<number, Branch>();
  const roots: Branch[] = [];
  const edges: Edge[] = [];
  for (const node of shown) {
    const parent = branches.get(tree.parents[node] ?? -1);
    const branch = {
      node,
      depth: parent ? parent.depth + 1 : 0,
      children: [],
      more: 0,
      isEnd: tree.ends.has(node),
    };
    for (const next of tree.successors[node] ?? []) {
      if (shown.has(next)) edges.push([node, next]);
      else branch.more += tree.parents[next] === node ? (tree.sizes[next] ?? 1) : 1;
    }
    branches.set(node, branch);
    (parent?.children ?? roots).push(branch);
  }

  const rows: Branch[] = [];
  const pending = roots.toReversed();
  for (let branch = pending.pop(); branch; branch = pending.pop()) {
    rows.push(branch);
    pending.push(...branch.children.toReversed());
  }
  return { roots, rows, edges };
}

/** The nodes and edges of the shown paths that pass through `node`. */
export function pathsThrough(nodeCount: number, edges: Edge[], node: number) {
  const before = reachable(predecessorLists(nodeCount, edges), node);
  const after = reachable(successorLists(nodeCount, edges), node);
  return {
    nodes: new Set([...before, ...after]),
    edges: edges.filter(([from, to]) => before.has(to) || after.has(from)),
  };
}
