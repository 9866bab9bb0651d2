import type { RunResult } from "@/lib/finding/run";
import { othersKeyOf } from "@/lib/finding/twins";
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
};

export function readResult(result: SarifResult, { run, pathOf, linesOf, ruleOf }: Context): RunResult {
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
  const isFailure = (result.kind ?? "fail") === "fail";
  return {
    path,
    ...quoteResult(region, contextRegion, path === null ? undefined : linesOf(path)),
    message: messageText(result.message, templateOf) ?? rule?.summary ?? null,
    kind: result.ruleId ?? result.rule?.id ?? rule?.id ?? null,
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
    fingerprint: fingerprintOf(result),
  };
}

function fingerprintOf({ correlationGuid, fingerprints, partialFingerprints }: SarifResult): string | null {
  const parts = Object.entries({ ...partialFingerprints, ...fingerprints }).filter(
    ([, value]) => value !== WITHHELD,
  );
  return correlationGuid ?? (parts.length > 0 ? JSON.stringify(parts.sort()) : null);
}
