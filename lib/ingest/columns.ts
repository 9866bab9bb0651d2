import { randomBytes } from "node:crypto";
import { classifyPath, type PathRules } from "@/lib/code/test-paths";
import { type Alert, alertFields, type Location, snippetLines } from "@/lib/finding/alert";
import { type Candidate, digest, fingerprints } from "@/lib/finding/candidate";
import { isVerdictLabel } from "@/lib/finding/issue";
import { urgencyOf } from "@/lib/finding/severity";
import type { Graph } from "@/lib/graph/graph";

/** Stands in for the alert of an issue whose template is not known. */
export const NO_ALERT: Alert = {
  tool: "unknown",
  repository: null,
  path: null,
  commit: null,
  startLine: null,
  endLine: null,
  message: null,
  kind: null,
  variable: null,
  flaggedLine: null,
  snippet: null,
  graphs: [],
};

export const newFindingId = (): string => randomBytes(8).toString("hex");

/** Coverage holds only for the code that it was measured on. */
export const NO_COVERAGE = { coverage: null, coverageLines: null, coverageIsAssumed: false };

/** A graph's text is compared, so its keys must not depend on who made it. */
const inFixedOrder = ({ purpose, format, root, nodes, edges, ends }: Graph): Graph => ({
  purpose,
  format,
  root,
  nodes: nodes.map(({ label, path, line }) => ({ label, path, line })),
  edges,
  ends,
});

const LOCATION_KEYS: (keyof Location)[] = [
  "path",
  "line",
  "column",
  "endLine",
  "endColumn",
  "message",
  "isRelated",
];

export function alertColumns(alert: Alert, rules: PathRules) {
  const { ruleHelpMarkdown, ...said } = alertFields(alert);
  const { path, startLine, endLine, snippet } = said;
  const graphs = JSON.stringify(alert.graphs.map(inFixedOrder));
  const locations = JSON.stringify(alert.locations ?? [], LOCATION_KEYS);
  // An alert with neither keeps the digest that it has in data from before them.
  const additions = alert.locations?.length || ruleHelpMarkdown ? [locations, ruleHelpMarkdown] : [];
  const statedLines = startLine !== null && endLine !== null ? endLine - startLine + 1 : 0;
  return {
    ...said,
    ...fingerprints(alert),
    graphs,
    locations,
    ruleHelpMarkdown,
    reportKey: digest(said, graphs, ...additions),
    lineCount: snippet ? snippetLines(snippet).length : Math.max(0, statedLines),
    urgency: urgencyOf(said),
    ...classifyPath(path, rules),
  };
}

/** A fact that the source left out is undefined here, so that an update keeps what is stored. */
export function issueColumns({ issue }: Pick<Candidate, "issue">) {
  return {
    tracker: issue?.tracker ?? undefined,
    number: issue?.number,
    author: issue?.author,
    issueState: issue?.state,
    labels: issue?.labels?.filter((label) => !isVerdictLabel(label)).sort(),
    verdictLabels: issue?.labels?.filter(isVerdictLabel).sort(),
    reactionCounts: issue?.reactionCounts,
  };
}

export function newIssueColumns(candidate: Pick<Candidate, "issue">) {
  const facts = issueColumns(candidate);
  return {
    tracker: facts.tracker ?? null,
    number: facts.number ?? null,
    author: facts.author ?? null,
    issueState: facts.issueState ?? null,
    issueUpdatedAt: candidate.issue?.updatedAt ?? null,
    labels: facts.labels ?? [],
    verdictLabels: facts.verdictLabels ?? [],
    reactionCounts: facts.reactionCounts,
  };
}

/** Leaves out the title, which some exports lack, and the blank lines that some of them trim. */
export const textKeyOf = ({ text }: Pick<Candidate, "text">): string => digest(text.body.trim());
