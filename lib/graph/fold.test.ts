import fc from "fast-check";
import { expect, test } from "vitest";
import { fold, MOST_NODES_AT_FIRST, pathsThrough, pathTree, shownAtFirst, withPathsTo } from "./fold";
import { layOut } from "./layout";

const graphOf = (count, edges, root = 0) => ({
  purpose: "goroutine",
  format: "dot",
  root,
  nodes: Array.from({ length: count }, (_, node) => ({ label: `${"call".repeat(node % 9)}${node}/1` })),
  edges,
});
const chain = (count) => Array.from({ length: count - 1 }, (_, node) => [node, node + 1]);

const anyGraph = fc.integer({ min: 1, max: 80 }).chain((count) => {
  const node = fc.nat(count - 1);
  const edges = fc.uniqueArray(fc.tuple(node, node), { maxLength: 200, size: "max", selector: String });
  return fc.tuple(edges, node).map(([list, root]) => graphOf(count, list, root));
});
const forAnyGraph = (check) => fc.assert(fc.property(anyGraph, check), { seed: 4, numRuns: 200 });

test("it opens on the shortest paths to the nearest ends, and counts the rest", () => {
  const star = [2, 3, 4, 5, 6].map((end) => [1, end]);
  const tree = pathTree(graphOf(9, [[0, 1], ...star, [0, 7], [7, 8], [8, 1]]));
  const { rows } = fold(tree, shownAtFirst(tree));
  expect(rows.map(({ node, depth, more, isEnd }) => [node, depth, more, isEnd])).toEqual([
    [0, 0, 2, false],
    [1, 1, 1, false],
    [2, 2, 0, true],
    [3, 2, 0, true],
    [4, 2, 0, true],
    [5, 2, 0, true],
  ]);
});

test("a path's end is shown as one, even where another path goes on", () => {
  const tree = pathTree({ ...graphOf(4, chain(4)), ends: [1, 3] });
  expect(fold(tree, shownAtFirst(tree)).rows.map(({ isEnd }) => isEnd)).toEqual([false, true, false, true]);
});

test.each([
  ["as a tree", 2],
  ["indented", 30],
])("callers stand above the function and callees below it, %s", (_name, count) => {
  const roles = ["root", ...Array(count).fill("callee"), ...Array(count).fill("caller")];
  const graph = {
    ...graphOf(
      0,
      [...roles.keys()].slice(1).map((node) => [0, node]),
    ),
    purpose: "calls",
    nodes: roles.map((role) => ({ label: role, role })),
    ends: [count + 1],
  };
  const tree = pathTree(graph);
  expect([...shownAtFirst(tree)]).toEqual(expect.arrayContaining([0, 1, 2, count + 1, count + 2]));
  const { boxes } = layOut(graph, fold(tree, new Set(tree.order)));
  const sides = roles.map((_, node) => Math.sign(boxes.get(node).y - boxes.get(0).y));
  expect(sides).toEqual(roles.map((role) => ({ root: 0, callee: 1, caller: -1 })[role]));
});

test("a path that is too long is cut, and the largest graph unfolds whole", () => {
  const graph = graphOf(5000, chain(5000));
  const tree = pathTree(graph);
  expect(fold(tree, shownAtFirst(tree)).rows.at(-1)).toMatchObject({ node: 24, more: 4975 });
  expect(layOut(graph, fold(tree, new Set(tree.order))).boxes.size).toBe(5000);
});

test("a tree too wide to follow is drawn with one node in each row", () => {
  const graph = graphOf(
    40,
    Array.from({ length: 39 }, (_, callee) => [0, callee + 1]),
  );
  const tree = pathTree(graph);
  expect(layOut(graph, fold(tree, shownAtFirst(tree))).isIndented).toBe(false);
  const { boxes, width } = layOut(graph, fold(tree, new Set(tree.order)));
  expect(new Set([...boxes.values()].map(({ y }) => y)).size).toBe(40);
  expect(width).toBeLessThan(300);
});

test("any graph opens with its root and at most 25 nodes", () =>
  forAnyGraph((graph) => {
    const tree = pathTree(graph);
    const { rows } = fold(tree, shownAtFirst(tree));
    expect(rows[0].node).toBe(graph.root);
    expect(rows.length).toBeLessThanOrEqual(MOST_NODES_AT_FIRST);
  }));

test("a node says “more” exactly until all its callees are shown", () =>
  forAnyGraph((graph) => {
    const tree = pathTree(graph);
    const shown = shownAtFirst(tree);
    for (const { node, more } of fold(tree, shown).rows) {
      expect(more > 0).toBe(tree.successors[node].some((next) => !shown.has(next)));
      const { rows } = fold(tree, withPathsTo(tree, shown, tree.successors[node]));
      expect(rows.find((row) => row.node === node).more).toBe(0);
    }
  }));

test("unfolded, it has every node and edge, and no two boxes overlap", () =>
  forAnyGraph((graph) => {
    const tree = pathTree(graph);
    const folded = fold(tree, new Set(tree.order));
    expect(folded.edges.map(String).sort()).toEqual(graph.edges.map(String).sort());
    const boxes = [...layOut(graph, folded).boxes.values()];
    const overlaps = (a, b) => a !== b && a.y === b.y && Math.abs(a.x - b.x) < (a.width + b.width) / 2;
    expect(boxes).toHaveLength(graph.nodes.length);
    expect(boxes.filter((a) => boxes.some((b) => overlaps(a, b)))).toEqual([]);
  }));

test("the paths through a node leave out a call that goes round it", () => {
  const paths = pathsThrough(
    4,
    [
      [0, 1],
      [1, 2],
      [0, 2],
      [0, 3],
    ],
    1,
  );
  expect(paths).toEqual({
    nodes: new Set([0, 1, 2]),
    edges: [
      [0, 1],
      [1, 2],
    ],
  });
});
