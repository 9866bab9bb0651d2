import { memo } from "react";
import { type AnyGraph, type Edge, guessTest } from "@/lib/graph/graph";
import { type Box, INDENT, type Layout, MORE_HEIGHT, NODE_HEIGHT } from "@/lib/graph/layout";

const ARROW = 5;
const MORE = { width: 68, height: MORE_HEIGHT };

type Props = { graph: AnyGraph; layout: Layout };

function treeArrow(from: Box, to: Box): string {
  const startY = from.y + NODE_HEIGHT;
  const bend = to.y > from.y ? (to.y - startY) / 2 : 34;
  // A call to itself needs room to be seen.
  const swing = from === to ? from.width * 0.8 : 0;
  const curve = `M${from.x} ${startY}C${from.x + swing} ${startY + bend} ${to.x + swing} ${to.y - ARROW - bend} ${to.x} ${to.y - ARROW}`;
  return `${curve}v${ARROW - 1}m-3.5 -4l3.5 4l3.5 -4`;
}

/** Between a node and its own branches it is an elbow on the left. Any other call swings round on the right. */
function indentedArrow(from: Box, to: Box): string {
  const [fromY, toY] = [from.y + NODE_HEIGHT / 2, to.y + NODE_HEIGHT / 2];
  if (!from.isCaller && from.children.some((child) => child.node === to.node)) {
    const [trunkX, toX] = [from.x - from.width / 2 + INDENT / 3, to.x - to.width / 2 - 1];
    return `M${trunkX} ${from.y + NODE_HEIGHT}V${toY}H${toX}m-4 -3.5l4 3.5l-4 3.5`;
  }
  if (from.isCaller && to.children.some((child) => child.node === from.node)) {
    const [fromX, trunkX] = [from.x - from.width / 2, to.x - to.width / 2 + INDENT / 3];
    return `M${fromX} ${fromY}H${trunkX}V${to.y - 1}m-3.5 -4l3.5 4l3.5 -4`;
  }
  const [fromX, toX] = [from.x + from.width / 2, to.x + to.width / 2 + 1];
  const swingX = Math.max(fromX, toX) + 40 + Math.sqrt(Math.abs(toY - fromY));
  return `M${fromX} ${fromY - 4}C${swingX} ${fromY - 4} ${swingX} ${toY + 4} ${toX} ${toY + 4}m4 -3.5l-4 3.5l4 3.5`;
}

/** One path for all the arrows, since there can be 50,000 of them. */
export function Arrows({ graph, layout, edges, className }: Props & { edges: Edge[]; className: string }) {
  const isGuess = guessTest(graph);
  const draw = layout.isIndented ? indentedArrow : treeArrow;
  const arrow = (edge: Edge) => {
    const [near, far] = edge.map((node) => layout.boxes.get(node));
    return near && far ? (near.isCaller || far.isCaller ? draw(far, near) : draw(near, far)) : "";
  };
  return (
    <g fill="none" strokeLinecap="round" strokeLinejoin="round" className={className}>
      <path d={edges.map((edge) => (isGuess(edge) ? "" : arrow(edge))).join("")} />
      <path d={edges.filter(isGuess).map(arrow).join("")} strokeDasharray="3 4" />
    </g>
  );
}

function NodeShape({ box, graph, layout }: Props & { box: Box }) {
  const { node, x, y, width, text, more, isEnd, isCaller } = box;
  const colours =
    node === graph.root
      ? "fill-accent-soft stroke-accent"
      : isEnd
        ? "fill-caution-soft stroke-caution"
        : "fill-surface stroke-strong-line";
  // A caller's count stands above it, clear of the arrows that come in.
  const aboveIt = `${MORE.width / 2 + ARROW + 2} ${4 - NODE_HEIGHT - MORE.height}`;
  const moreAt = layout.isIndented ? `${(width + MORE.width) / 2 + 4} -17` : isCaller ? aboveIt : "0 0";
  return (
    <g transform={`translate(${x} ${y})`} className="cursor-pointer">
      <g data-node={node}>
        <title>{graph.nodes[node]?.label}</title>
        <rect x={-width / 2} width={width} height={NODE_HEIGHT} rx={isEnd ? 12 : 4} className={colours} />
        <text y={16}>{text}</text>
      </g>
      {more > 0 && (
        <g data-more={node} className="group" transform={`translate(${moreAt})`}>
          <rect
            x={-MORE.width / 2}
            y={NODE_HEIGHT - 2}
            {...MORE}
            rx={7}
            className="fill-sunken stroke-line group-hover:stroke-accent"
          />
          <text
            y={NODE_HEIGHT + 9}
            className="fill-accent font-sans text-[10.5px] font-medium"
          >{`+${more} more`}</text>
        </g>
      )}
    </g>
  );
}

export const Nodes = memo(function Nodes({ graph, layout }: Props) {
  return [...layout.boxes.values()].map((box) => (
    <NodeShape key={box.node} box={box} graph={graph} layout={layout} />
  ));
});

/** The calls on shortest paths are drawn full, and the others faint. */
export const Calls = memo(function Calls({ graph, layout, edges }: Props & { edges: Edge[] }) {
  const branches = [...layout.boxes.values()].flatMap(({ node, children }) =>
    children.map((child): Edge => [node, child.node]),
  );
  return (
    <>
      <Arrows
        graph={graph}
        layout={layout}
        edges={edges}
        className={layout.isIndented ? "stroke-strong-line/15" : "stroke-strong-line/35"}
      />
      <Arrows graph={graph} layout={layout} edges={branches} className="stroke-strong-line" />
    </>
  );
});

export function Halos({ layout, nodes }: { layout: Layout; nodes: number[] }) {
  const rectangles = nodes.flatMap((node) => {
    const box = layout.boxes.get(node);
    return box
      ? `M${box.x - box.width / 2 - 2} ${box.y - 2}h${box.width + 4}v${NODE_HEIGHT + 4}h${-box.width - 4}z`
      : [];
  });
  return (
    <path
      d={rectangles.join("")}
      strokeLinejoin="round"
      className="fill-accent/25 stroke-accent/25 stroke-3"
    />
  );
}
