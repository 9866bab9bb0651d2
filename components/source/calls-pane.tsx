import { GraphExplorer } from "@/components/graph/graph-explorer";
import { Pending } from "@/components/ui/pending";
import type { CallNode } from "@/lib/graph/graph";
import { Caveat } from "./caveat";
import { useCallGraph } from "./use-source";
import type { Stop } from "./use-trail";

type Props = { isShown: boolean; onOpen: (stop: Stop) => void };

/** A caller opens at its call, and a callee at its definition. */
function stopAt(node: CallNode): Stop {
  const { label, path, line, column } = node;
  return node.role === "callee"
    ? { kind: "definition", query: { path, line, name: node.name, nth: node.nth } }
    : { kind: "place", title: label, query: { path, line, column, endColumn: column } };
}

/** Vetboard's own graph: who calls the finding's function, and what the flagged line calls. */
export function CallsPane({ isShown, onOpen }: Props) {
  const remote = useCallGraph();
  if (!remote.data) return <Pending what="the call graph" {...remote} />;
  const { graph, isComplete, caveat } = remote.data;
  return (
    <>
      <Caveat texts={[caveat, !isComplete && "There are too many callers to follow them all to the top."]} />
      <GraphExplorer
        graph={graph}
        isShown={isShown}
        onOpen={(index) => graph.nodes[index] && onOpen(stopAt(graph.nodes[index]))}
      />
    </>
  );
}
