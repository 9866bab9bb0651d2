import { hierarchy, tree } from "d3-hierarchy";
import type { Branch, Folded } from "./fold";
import { type AnyGraph, isCaller } from "./graph";

export const NODE_HEIGHT = 24;
export const MORE_HEIGHT = 15;
export const INDENT = 26;
const TREE_ROW_HEIGHT = 54;
const INDENTED_ROW_HEIGHT = 31;
const GAP = 12;
const PADDING = 16;
/** Of a 12-pixel monospace font. */
const CHARACTER_WIDTH = 7.25;
const NARROWEST = 72;
/** In a wider tree, a node's callees are too far apart to be seen together. */
const WIDEST_TREE = 1_200;

/** `x` is the middle of the box, and `y` its top. A caller stands above the root. */
export type Box = Branch & { text: string; x: number; y: number; width: number; isCaller: boolean };

/** The drawing is centred on x = 0, and starts at y = 0. Indented, it has one node in each row. */
export type Layout = { boxes: Map<number, Box>; width: number; height: number; isIndented: boolean };

/** Both layouts take linear time, so that even the largest graph is laid out in the browser. */
export function layOut(graph: AnyGraph, { roots, rows }: Folded): Layout {
  const mostCharacters = graph.format === "flow" ? 56 : 30;
  const textOf = ({ node }: Branch) => shorten(graph.nodes[node]?.label ?? "", mostCharacters);
  const widthOf = (branch: Branch) => Math.max(NARROWEST, textOf(branch).length * CHARACTER_WIDTH + PADDING);
  const isAbove = ({ node }: Branch) => isCaller(graph, node);
  const boxAt = (branch: Branch, x: number, distance: number): Box => ({
    ...branch,
    text: textOf(branch),
    x,
    y: isAbove(branch) ? -distance : distance,
    width: widthOf(branch),
    isCaller: isAbove(branch),
  });

  // Each side of the root is a tree of its own. Both put a single root at x = 0.
  const beforeRoots: Branch = { node: -1, depth: -1, children: roots, more: 0, isEnd: false };
  const tidySide = (above: boolean) =>
    tree<Branch>()
      .nodeSize([1, 1])
      .separation((a, b) => (widthOf(a.data) + widthOf(b.data)) / 2 + GAP)(
        hierarchy(beforeRoots, ({ children }) =>
          children.filter((child) => child.depth === 0 || isAbove(child) === above),
        ),
      )
      .descendants()
      .filter(({ data }) => data.depth >= 0 && isAbove(data) === above)
      .map(({ data, x }) => boxAt(data, x, data.depth * TREE_ROW_HEIGHT));
  const asTree = placed([...tidySide(false), ...tidySide(true)]);
  if (asTree.width <= WIDEST_TREE) return { ...asTree, isIndented: false };

  const indentedSide = (above: boolean) =>
    rows
      .filter((row) => isAbove(row) === above)
      .map((row, index) =>
        boxAt(row, row.depth * INDENT + widthOf(row) / 2, (index + Number(above)) * INDENTED_ROW_HEIGHT),
      );
  return { ...placed([...indentedSide(false), ...indentedSide(true)]), isIndented: true };
}

export type Area = { left: number; right: number; top: number; bottom: number };

/** With room for the count of what is folded away. */
export const areaOf = (boxes: Box[]): Area => ({
  left: Math.min(...boxes.map(({ x, width }) => x - width / 2)),
  right: Math.max(...boxes.map(({ x, width }) => x + width / 2)),
  top: Math.min(...boxes.map(({ y, more, isCaller }) => y - (more > 0 && isCaller ? MORE_HEIGHT : 0))),
  bottom: Math.max(...boxes.map(({ y, more }) => y + NODE_HEIGHT + (more > 0 ? MORE_HEIGHT : 0))),
});

function placed(boxes: Box[]): Omit<Layout, "isIndented"> {
  const { left, right, top, bottom } = areaOf(boxes);
  return {
    boxes: new Map(boxes.map((box) => [box.node, { ...box, x: box.x - (left + right) / 2, y: box.y - top }])),
    width: right - left,
    height: bottom - top,
  };
}

/** Keeps the end, which tells similar names apart and holds the arity. */
const shorten = (text: string, most: number): string =>
  text.length <= most ? text : `${text.slice(0, most - 9)}…${text.slice(-8)}`.toWellFormed();
