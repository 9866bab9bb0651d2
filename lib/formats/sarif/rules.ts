import { cweName } from "@/lib/finding/severity";
import { clip } from "@/lib/finding/text";
import type { SarifMessage, SarifResult, SarifRule, SarifRun } from "./schema";

const LONGEST_HELP = 10_000;
const MOST_CWES = 30;

type Rule = ReturnType<typeof describeRule>;

/** Returns the function that finds a result's rule. Indexes are often wrong, so an id outranks them. */
export function ruleFinder({ tool }: SarifRun): (result: SarifResult) => Rule | undefined {
  const [driverRules = [], ...extensionRules] = [tool.driver, ...tool.extensions].map((component) =>
    (component?.rules ?? []).map((rule) => rule && describeRule(rule, component?.globalMessageStrings)),
  );
  const all = [driverRules, ...extensionRules].flat();
  const byId = new Map(all.toReversed().flatMap((rule) => (rule?.id ? [[rule.id, rule]] : [])));
  return (result) => {
    const extension = result.rule?.toolComponent?.index;
    const rules = extension === undefined ? driverRules : extensionRules[extension];
    const indexed = rules?.[result.ruleIndex ?? result.rule?.index ?? -1];
    const id = result.ruleId ?? result.rule?.id;
    if (id === undefined || indexed?.id === id) return indexed;
    // An id such as CA1000/md5 names a case of the rule CA1000.
    return byId.get(id) ?? byId.get(id.slice(0, Math.max(0, id.lastIndexOf("/"))));
  };
}

function describeRule(rule: SarifRule, toolStrings: Record<string, SarifMessage> | undefined) {
  const { summary, help } = wordsOf(rule, "text", "markdown");
  const markdown = wordsOf(rule, "markdown", "text").help;
  return {
    id: rule.id,
    summary,
    help,
    helpMarkdown: markdown === help ? null : markdown,
    helpUrl: rule.helpUri ?? null,
    level: rule.defaultConfiguration?.level,
    securitySeverity: rule.properties?.["security-severity"],
    cwes: cwesIn(
      rule.properties,
      rule.relationships.map((relation) => relation?.target),
    ),
    templateOf: (id: string) => rule.messageStrings?.[id] ?? toolStrings?.[id],
  };
}

type Form = "text" | "markdown";

function wordsOf(rule: SarifRule, form: Form, fallback: Form) {
  const [summary, description, help] = [rule.shortDescription, rule.fullDescription, rule.help].map(
    (message) => clip((message?.[form] || message?.[fallback] || "").trim(), LONGEST_HELP),
  );
  const introduction = description || summary || "";
  const parts = help?.includes(introduction) ? [help] : [introduction, help];
  return { summary: summary || null, help: parts.filter(Boolean).join("\n\n") || null };
}

/** Tools name a weakness in a tag, such as `external/cwe/cwe-089`, or by a reference into the CWE taxonomy. */
export function cwesIn(properties: SarifResult["properties"], references: SarifResult["taxa"]): string[] {
  const tags = [...(properties?.tags ?? []), ...(properties?.cwe ?? [])];
  const tagged = tags.map((tag) => /\bcwe[-_: ]?\d{1,6}\b/i.exec(tag ?? "")?.[0]);
  const referred = references.map((to) =>
    /^cwe/i.test(to?.toolComponent?.name ?? to?.id ?? "") ? to?.id : undefined,
  );
  return [...new Set([...tagged, ...referred].flatMap((text) => cweName(text ?? "") ?? []))].slice(
    0,
    MOST_CWES,
  );
}
