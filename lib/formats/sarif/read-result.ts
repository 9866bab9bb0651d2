import { othersKeyOf } from "@/lib/finding/others-key";
import type { RunResult, ToolFingerprints } from "@/lib/finding/run";
import { flowGraphs } from "./flows";
import { type LinesOf, readLocations } from "./locations";
import { messageText } from "./message";
import { artifactOf, type PathOf } from "./paths";
import { quoteResult, WITHHELD } from "./quote";
import { cwesIn, type ruleFinder } from "./rules";
import type { SarifResult, SarifRun } from "./schema";

type Context = {
  run: SarifRun;
  pathOf: PathOf;
  linesOf: LinesOf;
  ruleOf: ReturnType<typeof ruleFinder>;
  /** It gains the title of the result's rule. */
  ruleTitles: Map<string, string>;
};

export function readResult(
  result: SarifResult,
  { run, pathOf, linesOf, ruleOf, ruleTitles }: Context,
): RunResult {
  const rule = ruleOf(result);
  const path = pathOf(artifactOf(result));
  const { region, contextRegion } = result.locations[0]?.physicalLocation ?? {};
  const graphs = flowGraphs(result, run, pathOf);
  // Asking for a step's file is what gets it stored.
  for (const node of graphs.flatMap((graph) => graph.nodes)) if (node.path) linesOf(node.path);
  const locations = readLocations(result, run, pathOf, linesOf);
  const templateOf = (id: string) => rule?.templateOf(id) ?? run.tool.driver.globalMessageStrings?.[id];
  const suppression = result.suppressions.find(
    (entry) => entry && (entry.status ?? "accepted") === "accepted",
  );
  const kind = result.ruleId ?? result.rule?.id ?? rule?.id ?? null;
  if (kind !== null && rule?.title) ruleTitles.set(kind, rule.title);
  const isFailure = (result.kind ?? "fail") === "fail";
  return {
    path,
    ...quoteResult(region, contextRegion, path === null ? undefined : linesOf(path)),
    message: messageText(result.message, result, templateOf) ?? rule?.summary ?? null,
    kind,
    variable: null,
    graphs,
    locations,
    othersKey: othersKeyOf(locations, linesOf),
    level: result.level ?? (isFailure ? (rule?.level ?? "warning") : "none"),
    securitySeverity: result.properties?.["security-severity"] ?? rule?.securitySeverity ?? null,
    cwes: [...new Set([...(rule?.cwes ?? []), ...cwesIn(result.properties, result.taxa)])],
    ruleHelp: rule?.help ?? null,
    ruleHelpMarkdown: rule?.helpMarkdown ?? null,
    ruleHelpUrl: rule?.helpUrl ?? null,
    isSuppressed: suppression !== undefined,
    suppressionReason: suppression?.justification || null,
    ...fingerprintsOf(result),
  };
}

function fingerprintsOf(result: SarifResult) {
  const given: ToolFingerprints = {};
  for (const kind of ["partialFingerprints", "fingerprints"] as const) {
    const entries = Object.entries(result[kind] ?? {}).filter(([, value]) => value !== WITHHELD);
    if (entries.length > 0) given[kind] = Object.fromEntries(entries);
  }
  const parts = Object.entries({ ...given.partialFingerprints, ...given.fingerprints });
  return {
    fingerprint: result.correlationGuid ?? (parts.length > 0 ? JSON.stringify(parts.sort()) : null),
    toolFingerprints: parts.length > 0 ? given : null,
  };
}
