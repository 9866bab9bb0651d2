import type { FindingRecord } from "@/lib/finding/record";
import { isSettledStatus } from "@/lib/finding/status";
import type { Wording } from "@/lib/finding/wording";
import type { Graph } from "@/lib/graph/graph";
import { codeFlowsOf } from "./write-flows";
import { writeLocations, writeMessage } from "./write-locations";

export function writeResult(finding: FindingRecord, wording: Wording) {
  const { id, kind, level, message, securitySeverity, cwes, consensus, standingRule } = finding;
  const flows = finding.graphs.filter((graph) => graph.purpose === "flow");
  const callGraphs = finding.graphs.filter((graph) => graph.purpose !== "flow");
  return {
    ruleId: kind ?? undefined,
    level: level ?? "warning",
    message: writeMessage(message ?? `${finding.tool} flagged this code.`),
    ...writeLocations(finding),
    partialFingerprints: { "vetboardId/v1": id },
    suppressions: suppressionsOf(finding, wording),
    ...(flows.length > 0 && { codeFlows: flows.flatMap((graph) => codeFlowsOf(graph)) }),
    ...(callGraphs.length > 0 && { graphs: callGraphs.map(graphOf) }),
    properties: {
      "security-severity": securitySeverity?.toString(),
      tags: [...new Set(cwes)],
      consensus,
      standingRule: standingRule ?? undefined,
    },
  };
}

/**
 * A standing rule or a settled verdict outranks the tool's own log. A bug gets no rejected entry, since some readers
 * dismiss on any.
 */
function suppressionsOf(
  { consensus, standingRule, ruling, votes, isSuppressed, suppressionReason }: FindingRecord,
  wording: Wording,
) {
  const settled = consensus && isSettledStatus(consensus.status) ? consensus.verdict : null;
  const verdict = standingRule?.verdict ?? settled;
  if (verdict === "bug" || (verdict === null && !isSuppressed)) return [];
  if (verdict === null)
    return [{ kind: "external", status: "accepted", justification: suppressionReason ?? undefined }];
  const agreeing = (votes ?? []).filter((vote) => vote.verdict === verdict);
  const given = [
    standingRule,
    ruling,
    ...agreeing.toSorted((a, b) => Number(b.isExpert) - Number(a.isExpert)),
  ];
  const reasons = [...new Set(given.flatMap((judgement) => judgement?.reason ?? []))];
  const { name, meaning } = wording[verdict];
  return [
    { kind: "external", status: "accepted", justification: `${name}: ${reasons.join("\n") || meaning}` },
  ];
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
