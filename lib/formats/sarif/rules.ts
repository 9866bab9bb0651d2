import { cweName } from "@/lib/finding/severity";
import { clip } from "@/lib/finding/text";
import type { SarifMessage, SarifResult, SarifRule, SarifRun } from "./schema";

const LONGEST_HELP = 10_000;
const LONGEST_TITLE = 120;
const MOST_CWES = 30;

type Rule = ReturnType<typeof describeRule>;

type Reference = Pick<SarifResult, "ruleId" | "ruleIndex" | "rule">;

/** Returns the function that finds a result's rule, with the level that the result's invocation gave it. */
export function ruleFinder(run: SarifRun): (result: SarifResult) => Rule | undefined {
  const find = ruleLookup(run);
  const levels = run.invocations.map(
    (call) =>
      new Map(
        call?.ruleConfigurationOverrides.flatMap((override) => {
          const rule = override && find({ rule: override.descriptor });
          return override ? [[rule ?? override.descriptor.id, override.configuration.level]] : [];
        }),
      ),
  );
  return (result) => {
    const rule = find(result);
    const overrides = levels[result.provenance?.invocationIndex ?? (levels.length === 1 ? 0 : -1)];
    const level = overrides?.get(rule ?? result.ruleId);
    return level ? { ...(rule ?? UNDESCRIBED), level } : rule;
  };
}

/** Indexes are often wrong, so an id outranks them. */
function ruleLookup({ tool }: SarifRun): (reference: Reference) => Rule | undefined {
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

function describeRule(rule: SarifRule, toolStrings?: Record<string, SarifMessage>) {
  const { summary, help } = wordsOf(rule, "text", "markdown");
  const markdown = wordsOf(rule, "markdown", "text").help;
  return {
    id: rule.id,
    title: titleOf(rule, summary),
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

/** Some tools give the id again, as the name or with a few words before it, and some give a message's template. */
function titleOf({ id = "", name }: SarifRule, summary: string | null): string | null {
  const title = [summary?.split(/[\r\n]/)[0], name].find((text) => text && !(id && text.endsWith(id)));
  return title ? clip(title.replace(/\{\w+\}/g, "…"), LONGEST_TITLE) : null;
}

const UNDESCRIBED = describeRule({ relationships: [] });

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
