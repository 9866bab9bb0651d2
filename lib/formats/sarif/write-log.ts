import { groupBy } from "@/lib/collections";
import type { FindingRecord } from "@/lib/finding/record";
import type { Wording } from "@/lib/finding/wording";
import { writeResult } from "./write-result";

export const SCHEMA =
  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

type Options = { urlOfRepository: (repository: string) => string; wording: Wording };

/**
 * A SARIF 2.1.0 log with one run for each tool, category, repository, branch and commit. The findings come in order
 * of repository, so only one repository is in memory at a time.
 */
export async function* writeSarifLog(
  pages: AsyncIterable<FindingRecord[]>,
  options: Options,
): AsyncGenerator<string> {
  yield `{"$schema":"${SCHEMA}","version":"2.1.0","runs":[`;
  let separator = "";
  for await (const findings of byRepository(pages)) {
    for (const run of groupBy(findings, runKeyOf).values()) {
      yield `${separator}\n${JSON.stringify(writeRun(run, options))}`;
      separator = ",";
    }
  }
  yield "\n]}\n";
}

const runKeyOf = ({ tool, category, branch, commit }: FindingRecord) =>
  JSON.stringify([tool, category, branch, commit]);

/** What comes before the last slash of an id is the category. */
export const automationId = (category: string): string => `${category}/`;

async function* byRepository(pages: AsyncIterable<FindingRecord[]>): AsyncGenerator<FindingRecord[]> {
  const held: FindingRecord[] = [];
  for await (const page of pages) {
    for (const finding of page) {
      if (held[0] && held[0].repository !== finding.repository) yield held.splice(0);
      held.push(finding);
    }
  }
  yield held;
}

function writeRun(findings: FindingRecord[], { urlOfRepository, wording }: Options) {
  const { tool, category, repository, branch, commit } = findings[0] ?? {};
  const rules = [...groupBy(findings, (finding) => finding.kind)].flatMap(([id, ofRule]) =>
    id === null ? [] : writeRule(id, ofRule),
  );
  return {
    tool: { driver: { name: tool, rules } },
    ...(category && { automationDetails: { id: automationId(category) } }),
    ...(repository && {
      versionControlProvenance: [
        {
          repositoryUri: urlOfRepository(repository),
          revisionId: commit ?? undefined,
          branch: branch ?? undefined,
        },
      ],
    }),
    columnKind: "utf16CodeUnits",
    results: findings.map((finding) => writeResult(finding, wording)),
  };
}

type RuleFacts = Pick<
  FindingRecord,
  "ruleHelp" | "ruleHelpMarkdown" | "ruleHelpUrl" | "securitySeverity" | "cwes"
>;

/** GitHub's code scanning reads the security severity and the CWEs from the rule, so what all share goes there. */
export function writeRule(id: string, findings: RuleFacts[]) {
  const { ruleHelp, ruleHelpMarkdown, ruleHelpUrl, securitySeverity, cwes = [] } = findings[0] ?? {};
  const sharesSeverity = findings.every((finding) => finding.securitySeverity === securitySeverity);
  const sharedCwes = cwes.filter((cwe) => findings.every((finding) => finding.cwes.includes(cwe)));
  return {
    id,
    ...(ruleHelp && { help: { text: ruleHelp, markdown: ruleHelpMarkdown ?? undefined } }),
    ...(ruleHelpUrl && { helpUri: asUri(ruleHelpUrl) }),
    properties: {
      tags: [...new Set(sharedCwes)].map((cwe) => `external/cwe/${cwe.toLowerCase()}`),
      "security-severity": sharesSeverity ? securitySeverity?.toString() : undefined,
    },
  };
}

/** A browser's URLs may hold characters that a URI may not. */
function asUri(url: string): string | undefined {
  const [address = "", ...fragment] = URL.parse(url)?.href.split("#") ?? [];
  const joined = fragment.length > 0 ? `${address}#${fragment.join("%23")}` : address;
  return encodeURI(joined).replace(/%25(?=[\da-f]{2})/gi, "%") || undefined;
}
