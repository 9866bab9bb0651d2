// SARIF as GitHub's code scanning takes it. A CI job may read it, so it holds no source, reason or voter.
import { groupBy } from "@/lib/collections";
import type { Alert, Location } from "@/lib/finding/alert";
import { lineOf } from "@/lib/finding/place";
import type { ToolFingerprints } from "@/lib/finding/run";
import { clip } from "@/lib/finding/text";
import type { Verdict } from "@/lib/finding/verdict";
import type { Wording } from "@/lib/finding/wording";
import { codeFlowsOf } from "./write-flows";
import { artifactAt, regionOf, withIds, writeMessage } from "./write-locations";
import { automationId, SCHEMA, writeRule } from "./write-log";

export const MOST_RUNS = 20;
const LONGEST_SHORT_DESCRIPTION = 200;
const LONGEST_FULL_DESCRIPTION = 1_000;

export type ScannedFinding = Omit<Required<Alert>, "snippet" | "suppressionReason"> & {
  id: string;
  path: string;
  toolFingerprints: ToolFingerprints | null;
  /** By a standing rule, or else as settled. */
  decidedAs: Verdict | null;
};

/** One with no findings is written too, which is how GitHub learns that its alerts are fixed. */
export type Analysis = {
  tool: string;
  toolVersion: string | null;
  category: string | null;
  findings: ScannedFinding[];
};

/** The oldest analysis comes first, and keeps its id when a later one has the same category. */
export function writeCodeScanningLog(analyses: Analysis[], notes: string[], wording: Wording): string {
  const taken = new Set<string>();
  const runs = analyses.map(({ tool, toolVersion, category, findings }) => {
    const ownName = automationId(tool.replaceAll("/", "-"));
    let id = category === null ? ownName : automationId(category);
    while (taken.has(id)) id += ownName;
    taken.add(id);
    const rules = [...groupBy(findings, ruleIdOf)].map(([ruleId, ofRule]) => describeRule(ruleId, ofRule));
    return {
      tool: { driver: { name: tool, version: toolVersion ?? undefined, rules } },
      automationDetails: { id },
      columnKind: "utf16CodeUnits",
      results: findings.map((finding) => writeResult(finding, wording)),
    };
  });
  return `${JSON.stringify({ $schema: SCHEMA, version: "2.1.0", properties: { notes }, runs })}\n`;
}

const ruleIdOf = ({ kind, tool }: ScannedFinding): string => kind ?? tool;

function describeRule(id: string, findings: ScannedFinding[]) {
  const help = findings[0]?.ruleHelp?.trim() || `${findings[0]?.tool} reported ${id}.`;
  const [paragraph = help] = help.split(/\n\s*\n/);
  const [sentence = paragraph] = paragraph.split(/(?<=\.)\s|\n/);
  return {
    help: { text: help },
    ...writeRule(id, findings),
    shortDescription: { text: clip(sentence, LONGEST_SHORT_DESCRIPTION) },
    fullDescription: { text: clip(paragraph, LONGEST_FULL_DESCRIPTION) },
  };
}

function writeResult(finding: ScannedFinding, wording: Wording) {
  const { id, tool, level, message, path, locations, toolFingerprints } = finding;
  const [first, ...others] = locations.filter(({ isRelated }) => !isRelated);
  const related = [...others, ...locations.filter(({ isRelated }) => isRelated)].flatMap(writeRelated);
  const codeFlows = flowsOf(finding);
  // A result about a whole file is shown on its first line.
  const startLine = lineOf(finding) || 1;
  const region = (first && regionOf(first)) ?? {
    startLine,
    endLine: Math.max(startLine, finding.flaggedEndLine ?? 0),
  };
  return {
    ruleId: ruleIdOf(finding),
    level: level ?? "warning",
    message: writeMessage(message ?? `${tool} flagged this code.`),
    locations: [{ physicalLocation: { artifactLocation: artifactAt(path), region } }],
    ...(related.length > 0 && { relatedLocations: withIds(related, message) }),
    ...(codeFlows.length > 0 && { codeFlows }),
    fingerprints: toolFingerprints?.fingerprints,
    partialFingerprints: { ...toolFingerprints?.partialFingerprints, "vetboardId/v1": id },
    suppressions: suppressionsOf(finding, wording),
  };
}

function writeRelated(location: Location) {
  const { path, message } = location;
  if (path === null) return [];
  const physicalLocation = { artifactLocation: artifactAt(path), region: regionOf(location) };
  return { physicalLocation, ...(message && { message: writeMessage(message) }) };
}

/** A step's label can be a line of code, so only its place is given. */
const flowsOf = ({ graphs }: ScannedFinding) =>
  graphs
    .filter(({ purpose }) => purpose === "flow")
    .flatMap((graph) => codeFlowsOf(graph, ({ path, line }) => (path ? { path, line } : null)));

function suppressionsOf({ decidedAs, isSuppressed }: ScannedFinding, wording: Wording) {
  if (decidedAs === "bug" || (decidedAs === null && !isSuppressed)) return [];
  const justification = decidedAs ? wording[decidedAs].name : "Suppressed in the tool's own log";
  return [{ kind: "external", status: "accepted", justification }];
}
