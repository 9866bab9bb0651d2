import { ListTree, Network } from "lucide-react";
import { startTransition, useMemo, useRef, useState } from "react";
import { formatCount } from "@/components/ui/format";
import { useKeys } from "@/components/ui/use-keys";
import { fold, pathTree, shownAtFirst, withPathsTo } from "@/lib/graph/fold";
import type { AnyGraph } from "@/lib/graph/graph";
import { GraphDrawing } from "./graph-drawing";
import { GraphLegend } from "./graph-legend";
import { GraphOutline } from "./graph-outline";

// Someone who needs the outline needs it on every finding.
let prefersOutline = false;

type Props = {
  graph: AnyGraph;
  /** Only the graph on show answers to keys. */
  isShown: boolean;
  onOpen: (node: number) => void;
};

export function GraphExplorer({ graph, isShown, onOpen }: Props) {
  const [isOutline, setIsOutline] = useState(prefersOutline);
  const tree = useMemo(() => pathTree(graph), [graph]);
  const [shown, setShown] = useState<ReadonlySet<number>>(() => shownAtFirst(tree));
  const [selected, setSelected] = useState<number | null>(null);
  const [centre, setCentre] = useState<number | null>(null);
  const [search, setSearch] = useState({ text: "", matches: [] as number[], index: 0 });
  const folded = useMemo(() => fold(tree, shown), [tree, shown]);

  const searchField = useRef<HTMLInputElement>(null);
  useKeys(isShown ? { "/": () => searchField.current?.focus(), o: switchView } : {});

  function switchView() {
    prefersOutline = !isOutline;
    setIsOutline(prefersOutline);
  }

  // As a transition, thousands of nodes render in slices, and keys still work meanwhile.
  const show = (nodes: ReadonlySet<number>, around: number | null) =>
    startTransition(() => {
      setShown(nodes);
      setCentre(around);
    });

  function find(text: string, wantedIndex: number) {
    const wanted = text.trim().toLowerCase();
    const matches = tree.order.filter(
      (node) => wanted && graph.nodes[node]?.label.toLowerCase().includes(wanted),
    );
    const index = wantedIndex % Math.max(1, matches.length);
    const match = matches[index] ?? null;
    setSearch({ text, matches, index });
    setSelected(match);
    show(withPathsTo(tree, shownAtFirst(tree), match === null ? [] : [match]), match);
  }

  const View = isOutline ? GraphOutline : GraphDrawing;
  const isWhole = shown.size === graph.nodes.length;
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-x-1 border-b px-2 py-1 text-xs">
        <input
          type="search"
          ref={searchField}
          aria-label="Find a call"
          placeholder="Find a call"
          className="field min-h-7 w-28 flex-1 border-line py-0"
          value={search.text}
          onChange={(event) => find(event.target.value, 0)}
          onKeyDown={(event) => event.key === "Enter" && find(search.text, search.index + 1)}
        />
        <output className="px-1 text-muted">
          {search.text.trim() === ""
            ? `${formatCount(shown.size)} of ${formatCount(graph.nodes.length)} shown`
            : search.matches.length > 0
              ? `Match ${search.index + 1} of ${search.matches.length}`
              : "No match"}
        </output>
        {shownAtFirst(tree).size < graph.nodes.length && (
          <button
            type="button"
            className="button button-quiet"
            onClick={() => (isWhole ? show(shownAtFirst(tree), null) : show(new Set(tree.order), graph.root))}
          >
            {isWhole ? "Fold" : "Expand all"}
          </button>
        )}
        <button type="button" className="button button-quiet" onClick={switchView}>
          {isOutline ? <Network size={14} /> : <ListTree size={14} />}
          {isOutline ? "Drawing" : "Outline"}
        </button>
      </div>
      <View
        graph={graph}
        folded={folded}
        selected={selected}
        centre={centre}
        onExpand={(node) => show(withPathsTo(tree, shown, tree.successors[node] ?? []), node)}
        onOpen={(node) => {
          setSelected(node);
          onOpen(node);
        }}
      />
      <GraphLegend graph={graph} />
    </>
  );
}
