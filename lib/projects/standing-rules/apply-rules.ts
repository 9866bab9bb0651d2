import { transaction } from "@/lib/db/engine/client";
import { lockImports } from "@/lib/db/findings/imports";
import type { Scope } from "@/lib/db/findings/scope";
import {
  isAnyOutOfStep,
  listStandingRules,
  type StandingRule,
  saveCoveringRules,
} from "@/lib/db/findings/standing-rules";
import { reachOf, readRuleFilter } from "./rule-filter";

const ongoingOf = (rules: StandingRule[]) =>
  rules
    .filter(({ isOngoing }) => isOngoing)
    .map(({ id, filter }) => ({ id, filters: reachOf(readRuleFilter(filter).filters, true) }));

/** Commits a change to the project's rules together with its effect on the findings. */
export const changeStandingRules = <Result>(project: Scope, change: () => Promise<Result>): Promise<Result> =>
  transaction(async () => {
    await lockImports(project.id);
    const result = await change();
    await saveCoveringRules(project, ongoingOf(await listStandingRules(project.id)));
    return result;
  });

/** After findings have changed, gives each the rule that now covers it. */
export async function applyRules(project: Scope): Promise<void> {
  const rules = await listStandingRules(project.id);
  if (rules.length > 0 && (await isAnyOutOfStep(project, ongoingOf(rules))))
    await changeStandingRules(project, async () => {});
}
