import { CornerDownRight } from "lucide-react";
import { useEffect, useMemo, useRef } from "react";
import { Badge } from "@/components/ui/badge";
import { groupBy } from "@/lib/collections";
import { pathsThrough } from "@/lib/graph/fold";
import { guessTest, isCaller } from "@/lib/graph/graph";
import type { GraphViewProps } from "./graph-drawing";

const DEEPEST_INDENT = 16;

/** The drawing's content as a list, for the keyboard and for screen readers. */
export function GraphOutline({ graph, folded, selected, centre, onOpen, onExpand }: GraphViewProps) {
  const list = useRef<HTMLUListElement>(null);
  const callsOf = useMemo(() => groupBy(folded.edges, ([from]) => from), [folded]);
  const onPaths = useMemo(
    () => (selected === null ? null : pathsThrough(graph.nodes.length, folded.edges, selected).nodes),
    [graph, folded, selected],
  );
  const isGuess = guessTest(graph);
  const guessed = new Set(
    folded.rows.flatMap(({ node, children }) => children.filter((child) => isGuess([node, child.node]))),
  );
  const isOwn = graph.purpose === "calls";
  useEffect(() => {
    list.current?.querySelector(`[data-node="${centre}"]`)?.scrollIntoView({ block: "nearest" });
  }, [centre]);

  function expand(node: number) {
    // The pressed button goes away, and would take the focus with it.
    list.current?.querySelector<HTMLElement>(`[data-node="${node}"]`)?.focus();
    onExpand(node);
  }

  return (
    <ul
      ref={list}
      data-scrolls
      aria-label="Outline of the graph"
      className="relative min-h-0 flex-1 overflow-auto py-2 text-xs"
    >
      {folded.rows.map((row) => {
        const { node, depth, children, more, isEnd } = row;
        const relation = isCaller(graph, node) ? "called by" : "calls";
        const listedBelow = new Set(children.map((child) => child.node));
        const others = (callsOf.get(node) ?? []).flatMap(([, to]) =>
          listedBelow.has(to) ? [] : (graph.nodes[to]?.label ?? []),
        );
        return (
          // biome-ignore lint/a11y/useAriaPropsSupportedByRole: ARIA 1.2 gives list items a level, and nesting 5,000 lists would not work
          <li
            key={node}
            aria-level={depth + 1}
            style={{ paddingLeft: 8 + 14 * Math.min(depth, DEEPEST_INDENT) }}
            className={`flex flex-wrap items-center gap-x-1.5 pr-2 [contain-intrinsic-size:auto_26px] [content-visibility:auto] ${onPaths?.has(node) ? "bg-accent-soft" : ""}`}
          >
            {depth > 0 && <CornerDownRight size={12} className="text-muted" />}
            {isOwn && depth > 0 && <span className="text-muted">{relation}</span>}
            <button
              type="button"
              data-node={node}
              aria-current={node === selected || undefined}
              className="min-h-6.5 px-1 text-left font-mono -outline-offset-2 wrap-anywhere hover:underline aria-[current]:font-bold"
              onClick={() => onOpen(node)}
            >
              {graph.nodes[node]?.label}
            </button>
            {onPaths?.has(node) && <span className="sr-only">on a highlighted path</span>}
            {guessed.has(row) && <Badge>guess</Badge>}
            {isEnd && <Badge tone="caution">{isOwn ? "entry point" : "end"}</Badge>}
            {more > 0 && (
              <button
                type="button"
                className="link min-h-6.5 px-1 -outline-offset-2"
                onClick={() => expand(node)}
              >
                {`+${more} more`}
              </button>
            )}
            {others.length > 0 && (
              <span className="text-muted wrap-anywhere">{`also ${isOwn ? "called by" : "leads to"} ${others.join(", ")}`}</span>
            )}
          </li>
        );
      })}
    </ul>
  );
}
