import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { logChanges } from "@/lib/accounts/log-changes";
import {
  chooseFindings,
  insertStandingRule,
  listStandingRules,
  measureReach,
} from "@/lib/db/findings/standing-rules";
import { AppError } from "@/lib/errors";
import { storable } from "@/lib/finding/text";
import { VERDICTS } from "@/lib/finding/verdict";
import { validate } from "@/lib/validate";
import { changeStandingRules } from "./apply-rules";
import { describeRules, type RuleRecord, summaryOf } from "./list-rules";
import { momentaryFilter, reachOf, readRuleFilter } from "./rule-filter";

/** Each ongoing rule is matched against the whole project after every import. */
const MOST_ONGOING = 100;

export const previewQuery = z.object({
  filter: z.string().max(8_000).default("").describe("A list's filters, such as `kind=B101&path=tests/**`"),
});

const GIVE_A_REASON = "Give a reason, so that others can tell why the rule is there.";

export const ruleInput = previewQuery.extend({
  verdict: z.enum(VERDICTS),
  reason: z.string(GIVE_A_REASON).trim().min(1, GIVE_A_REASON).max(2_000).transform(storable),
  isOngoing: z
    .union([z.boolean(), z.stringbool()])
    .optional()
    .describe("It also covers what matches in later runs. By default it does, if its filter allows that"),
  expected: z.coerce
    .number()
    .int()
    .optional()
    .describe("The preview's count of findings. If that has changed, the rule is refused"),
});

export type RulePreview = Awaited<ReturnType<typeof previewRule>>;

/** What a rule would cover now, in each form that its filter allows. */
export async function previewRule(caller: Caller, slug: string, input: unknown) {
  const { project } = await requireAccess(caller, slug, "maintainer");
  const { filter, filters } = readRuleFilter(validate(previewQuery, input).filter);
  return {
    filter,
    alone: await measureReach(project, filters),
    ongoing: momentaryFilter(filters) ? null : await measureReach(project, reachOf(filters, true)),
  };
}

/** The same rule twice in a row is one rule, so a request can be repeated. */
export async function makeRule(
  caller: Caller,
  slug: string,
  input: unknown,
): Promise<RuleRecord | undefined> {
  const { project, reviewer } = await requireAccess(caller, slug, "maintainer");
  const { verdict, reason, expected, ...given } = validate(ruleInput, input);
  const { filter, filters } = readRuleFilter(given.filter);
  const momentary = momentaryFilter(filters);
  const isOngoing = given.isOngoing ?? momentary === undefined;
  if (isOngoing && momentary)
    throw new AppError("invalid_input", `A rule with the filter “${momentary}” cannot cover later runs.`);
  const wanted = { projectId: project.id, makerId: reviewer.id, filter, verdict, reason, isOngoing };

  const { id } = await changeStandingRules(project, async () => {
    const { findings } = await measureReach(project, reachOf(filters, isOngoing));
    if (expected !== undefined && findings !== expected)
      throw new AppError(
        "conflict",
        `The findings have changed: the rule would now cover ${findings}, not ${expected}.`,
      );
    if (findings === 0 && !isOngoing) throw new AppError("conflict", "No finding matches the filter.");

    const rules = await listStandingRules(project.id);
    const [latest] = rules;
    if (latest && Object.entries(wanted).every(([name, value]) => Reflect.get(latest, name) === value)) {
      const coversAll =
        isOngoing ||
        (await measureReach(project, { ...filters, standingRule: latest.id })).findings === findings;
      if (coversAll) return latest;
    }
    if (isOngoing && rules.filter((rule) => rule.isOngoing).length >= MOST_ONGOING)
      throw new AppError(
        "conflict",
        `A project has at most ${MOST_ONGOING} ongoing rules. One filter can take several values.`,
      );

    const rule = await insertStandingRule(wanted);
    if (!isOngoing) await chooseFindings(rule.id, project, filters);
    await logChanges(
      { projectId: project.id, actorId: reviewer.id },
      {},
      { standingRule: summaryOf(project, rule) },
    );
    return rule;
  });
  return (await describeRules(project)).find((rule) => rule.id === id);
}
