import { GraphBuilder } from "@/lib/finding/graph-builder";
import { clip } from "@/lib/finding/text";
import type { Graph } from "@/lib/graph/graph";
import { messageText } from "./message";
import { threadsOf } from "./named-files";
import type { PathOf } from "./paths";
import type { SarifLocation, SarifResult, SarifRun } from "./schema";

const LONGEST_LABEL = 300;

/** Merges a result's flows into one graph, in which a step that they share is one node. */
export function flowGraphs(result: SarifResult, run: SarifRun, pathOf: PathOf): Graph[] {
  const builder = new GraphBuilder();
  const nodes = new Map<SarifLocation, number>();
  const nodeAt = (location: SarifLocation): number => {
    const column = location?.physicalLocation?.region?.startColumn;
    const node = nodes.get(location) ?? builder.addStep(stepOf(location, result, pathOf), column);
    nodes.set(location, node);
    return node;
  };

  const starts = new Set<number>();
  for (const thread of threadsOf(result, run)) {
    const steps = thread.map(nodeAt);
    for (const [index, node] of steps.entries()) {
      const previous = steps[index - 1];
      if (previous === undefined) starts.add(node);
      else if (previous !== node) builder.addEdge(previous, node);
    }
  }

  let [root] = starts;
  if (root === undefined) return [];
  // A graph has one root, so flows from several sources hang from a node that stands for the result.
  if (starts.size > 1) {
    root = builder.addStep({
      ...stepOf(result.locations[0], result, pathOf),
      label: `${starts.size} sources`,
    });
    for (const start of starts) builder.addEdge(root, start);
  }
  return [{ purpose: "flow", format: "flow", root, ...builder.build() }];
}

function stepOf(location: SarifLocation, result: SarifResult, pathOf: PathOf): Graph["nodes"][number] {
  const { artifactLocation, region } = location?.physicalLocation ?? {};
  const path = pathOf(artifactLocation);
  const [logical] = location?.logicalLocations ?? [];
  const label =
    messageText(location?.message, result) ??
    region?.snippet?.text ??
    logical?.fullyQualifiedName ??
    logical?.name ??
    path ??
    "step";
  return {
    label: clip(label, LONGEST_LABEL).replace(/\s+/g, " ").trim(),
    ...(path !== null && { path }),
    ...(region?.startLine && { line: region.startLine }),
  };
}
