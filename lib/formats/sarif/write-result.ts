import type { FindingRecord } from "@/lib/finding/record";
import { isSettledStatus } from "@/lib/finding/status";
import { VERDICT_TEXT } from "@/lib/finding/verdict";
import { type Graph, predecessorLists, reachable, successorLists } from "@/lib/graph/graph";
import { artifactAt, escapeBrackets, writeLocations } from "./write-locations";

const MOST_FLOWS = 50;

export function writeResult(finding: FindingRecord) {
  const { id, kind, level, message, securitySeverity, cwes, consensus } = finding;
  const flows = finding.graphs.filter((graph) => graph.purpose === "flow");
  const callGraphs = finding.graphs.filter((graph) => graph.purpose !== "flow");
  return {
    ruleId: kind ?? undefined,
    level: level ?? "warning",
    message: { text: escapeBrackets(message ?? `${finding.tool} flagged this code.`) },
    ...writeLocations(finding),
    partialFingerprints: { "vetboardId/v1": id },
    suppressions: suppressionsOf(finding),
    ...(flows.length > 0 && { codeFlows: flows.flatMap(codeFlowsOf) }),
    ...(callGraphs.length > 0 && { graphs: callGraphs.map(graphOf) }),
    properties: { "security-severity": securitySeverity?.toString(), tags: [...new Set(cwes)], consensus },
  };
}

/** A settled verdict outranks what the tool's own log said. */
function suppressionsOf({ consensus, ruling, votes, isSuppressed, suppressionReason }: FindingRecord) {
  const verdict = consensus && isSettledStatus(consensus.status) ? consensus.verdict : null;
  if (verdict === null || verdict === "bug") {
    const status = verdict === "bug" ? "rejected" : "accepted";
    return isSuppressed ? [{ kind: "external", status, justification: suppressionReason ?? undefined }] : [];
  }
  const agreeing = (votes ?? []).filter((vote) => vote.verdict === verdict);
  const given = [ruling, ...agreeing.toSorted((a, b) => Number(b.isExpert) - Number(a.isExpert))];
  const reasons = [...new Set(given.flatMap((judgement) => judgement?.reason ?? []))];
  const { name, meaning } = VERDICT_TEXT[verdict];
  return [
    { kind: "external", status: "accepted", justification: `${name}: ${reasons.join("\n") || meaning}` },
  ];
}

/** Walks from the root until every edge is in some flow. */
function codeFlowsOf({ root, nodes, edges }: Graph) {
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
  return flows.map((flow) => ({
    threadFlows: [{ locations: flow.flatMap((node) => (nodes[node] ? stepOf(nodes[node]) : [])) }],
  }));
}

function stepOf({ label, path, line }: Graph["nodes"][number]) {
  const physicalLocation = path && {
    artifactLocation: artifactAt(path),
    ...(line && { region: { startLine: line } }),
  };
  return {
    location: { message: { text: escapeBrackets(label) }, ...(physicalLocation && { physicalLocation }) },
  };
}

const graphOf = ({ purpose, nodes, edges }: Graph, index: number) => ({
  description: { text: `Call graph ${index + 1}: ${purpose}` },
  nodes: nodes.map(({ label }, node) => ({ id: `n${node}`, label: { text: label } })),
  edges: edges.map(([from, to], edge) => ({
    id: `e${edge}`,
    sourceNodeId: `n${from}`,
    targetNodeId: `n${to}`,
  })),
});
