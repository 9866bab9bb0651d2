import { useState } from "react";
import type { Graph, GraphPurpose } from "@/lib/graph/graph";
import { GraphExplorer } from "./graph-explorer";

const PURPOSES: Record<GraphPurpose, string> = {
  goroutine: "To a goroutine",
  "writes-pointer": "To a stored pointer",
  "third-party": "To third-party code",
  flow: "Flow",
};

type Props = { graphs: Graph[]; isShown: boolean; onOpen: (graph: Graph, node: number) => void };

/** The analyzer's own graphs. */
export function GraphPane({ graphs, isShown, onOpen }: Props) {
  const [index, setIndex] = useState(0);
  const [isPickedByKey, setIsPickedByKey] = useState(false);
  const graph = graphs[index];
  if (!graph) return null;
  return (
    <>
      {graphs.length > 1 && (
        <select
          aria-label="Graph"
          className="field mx-2 mt-1 min-h-7 shrink-0 border-line py-0 text-xs"
          value={index}
          onKeyDown={() => setIsPickedByKey(true)}
          onPointerDown={() => setIsPickedByKey(false)}
          onChange={({ target }) => {
            setIndex(Number(target.value));
            // After a click, the arrows go back to scrolling the code.
            if (!isPickedByKey) target.blur();
          }}
        >
          {[...graphs.entries()].map(([position, { purpose }]) => (
            <option
              key={position}
              value={position}
            >{`Graph ${position + 1} of ${graphs.length}: ${PURPOSES[purpose]}`}</option>
          ))}
        </select>
      )}
      <GraphExplorer key={index} graph={graph} isShown={isShown} onOpen={(node) => onOpen(graph, node)} />
    </>
  );
}
