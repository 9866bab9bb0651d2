import { Maximize, Minus, Plus } from "lucide-react";
import { type MouseEvent, useLayoutEffect, useMemo, useState } from "react";
import { type Folded, pathsThrough } from "@/lib/graph/fold";
import { MARGIN } from "@/lib/graph/frame";
import type { AnyGraph } from "@/lib/graph/graph";
import { areaOf, layOut } from "@/lib/graph/layout";
import { Arrows, Calls, Halos, Nodes } from "./graph-shapes";
import { usePanZoom } from "./use-pan-zoom";

export type GraphViewProps = {
  graph: AnyGraph;
  folded: Folded;
  /** The node whose paths are highlighted. */
  selected: number | null;
  /** The node to bring into view, with the root if there is room for both. */
  centre: number | null;
  onOpen: (node: number) => void;
  onExpand: (node: number) => void;
};

const ZOOM_STEP = 1.3;

function nodeAt(event: MouseEvent, attribute: "data-node" | "data-more"): number | null {
  const found = (event.target as Element).closest(`[${attribute}]`)?.getAttribute(attribute);
  return found == null ? null : Number(found);
}

export function GraphDrawing({ graph, folded, selected, centre, onOpen, onExpand }: GraphViewProps) {
  const layout = useMemo(() => layOut(graph, folded), [graph, folded]);
  const whole = useMemo(() => areaOf([...layout.boxes.values()]), [layout]);
  const { viewport, content, controls } = usePanZoom();
  const [hovered, setHovered] = useState<number | null>(null);
  const through = hovered ?? selected;
  const paths = useMemo(
    () => (through === null ? null : pathsThrough(graph.nodes.length, folded.edges, through)),
    [graph, folded, through],
  );

  useLayoutEffect(() => {
    if (!viewport.current) return;
    const focus = centre ?? graph.root;
    const branches = layout.boxes.get(focus)?.children.map(({ node }) => node) ?? [];
    const wishes = [[graph.root, focus, ...branches], [graph.root, focus], [focus]];
    const areas = wishes.map((nodes) => areaOf(nodes.flatMap((node) => layout.boxes.get(node) ?? [])));
    // A pane that is hidden has no size yet, so this waits until it has one.
    const observer = new ResizeObserver(([entry]) => {
      if (!entry?.contentRect.width) return;
      observer.disconnect();
      controls.show(whole, areas);
    });
    observer.observe(viewport.current);
    return () => observer.disconnect();
  }, [graph, layout, whole, centre, controls, viewport]);

  function click(event: MouseEvent) {
    const [node, toExpand] = [nodeAt(event, "data-node"), nodeAt(event, "data-more")];
    if (node !== null) onOpen(node);
    if (toExpand !== null) onExpand(toExpand);
  }

  const zoomButtons = [
    { label: "Zoom out", Icon: Minus, press: () => controls.zoomBy(1 / ZOOM_STEP) },
    { label: "Zoom in", Icon: Plus, press: () => controls.zoomBy(ZOOM_STEP) },
    {
      label: "Fit the graph",
      Icon: Maximize,
      press: () => controls.show(whole),
    },
  ];
  return (
    <div className="relative min-h-0 flex-1">
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the outline gives all of this to the keyboard */}
      <svg
        ref={viewport}
        role="img"
        aria-label={`Graph from ${graph.nodes[graph.root]?.label}. The outline lists it as text.`}
        className="absolute inset-0 size-full cursor-grab touch-none fill-ink font-mono text-xs select-none"
        textAnchor="middle"
        onClick={click}
        onPointerOver={(event) => setHovered(nodeAt(event, "data-node"))}
        onPointerLeave={() => setHovered(null)}
      >
        <g ref={content} transform={`translate(0 ${MARGIN})`}>
          <svg x="50%" overflow="visible" role="presentation">
            <Calls graph={graph} layout={layout} edges={folded.edges} />
            {paths && (
              <Arrows
                graph={graph}
                layout={layout}
                edges={paths.edges}
                className="stroke-accent stroke-[1.75]"
              />
            )}
            {paths && <Halos layout={layout} nodes={[...paths.nodes]} />}
            <Nodes graph={graph} layout={layout} />
          </svg>
        </g>
      </svg>
      <div className="card absolute right-2 bottom-2 flex">
        {zoomButtons.map(({ label, Icon, press }) => (
          <button
            key={label}
            type="button"
            className="button button-quiet"
            aria-label={label}
            onClick={press}
          >
            <Icon size={14} />
          </button>
        ))}
      </div>
    </div>
  );
}
