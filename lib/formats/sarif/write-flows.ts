import { type Graph, predecessorLists, reachable, successorLists } from "@/lib/graph/graph";
import { artifactAt, writeMessage } from "./write-locations";

const MOST_FLOWS = 50;

type Node = Graph["nodes"][number];

/** Walks from the root until every edge is in some flow. `shown` gives what is written of a step, if anything. */
export function codeFlowsOf(
  { root, nodes, edges }: Graph,
  shown: (node: Node) => Partial<Node> | null = (node) => node,
) {
  const successors = successorLists(nodes.length, edges);
  const predecessors = predecessorLists(nodes.length, edges);
  const order = new Map([...reachable(successors, root)].map((node, rank) => [node, rank]));
  const rankOf = (node: number) => order.get(node) ?? Infinity;
  const unused = successors.map((next) => [...next]);
  const flows: number[][] = edges.length === 0 ? [[root]] : [];
  for (const start of order.keys()) {
    while (unused[start]?.length && flows.length < MOST_FLOWS) {
      const flow = [start];
      for (let node = start; node !== root; flow.push(node)) {
        node = (predecessors[node] ?? []).reduce((best, other) =>
          rankOf(other) < rankOf(best) ? other : best,
        );
      }
      flow.reverse();
      for (let next = unused[start]?.shift(); next !== undefined; next = unused[next]?.shift())
        flow.push(next);
      flows.push(flow);
    }
  }
  const steps = nodes.map(shown);
  return flows.flatMap((flow) => {
    const locations = flow.flatMap((node) => steps[node] ?? []).map(stepOf);
    return locations.length > 0 ? { threadFlows: [{ locations }] } : [];
  });
}

function stepOf({ label, path, line }: Partial<Node>) {
  const physicalLocation = path && {
    artifactLocation: artifactAt(path),
    ...(line && { region: { startLine: line } }),
  };
  return {
    location: {
      ...(label && { message: writeMessage(label) }),
      ...(physicalLocation && { physicalLocation }),
    },
  };
}
