// Follows a chain, step by step, to the definitions that it may mean.
import { type Chain, Head, isName, NONE, Step } from "@/lib/code/outline";
import { lookUp } from "./bare-names";
import { memberOf } from "./members";
import { moduleAt } from "./modules";
import type { Search } from "./search";
import type { Entry, SourceFile } from "./source-file";
import { applied } from "./steps";
import {
  AS_ANY,
  AS_TYPE,
  defined,
  outside,
  type Site,
  sure,
  type Usage,
  unknown,
  type Value,
} from "./values";

const FUEL = 300;
/** A type with such a name and no definition stands for any type. */
const TYPE_PARAMETER = /^[A-Z]\d?$/;
const USAGE_BEFORE: Record<string, Usage> = {
  [Step.call]: { role: "call", arity: NONE },
  [Step.instance]: AS_TYPE,
};

export const siteAt = (search: Search, file: SourceFile, within: Entry | null): Site => ({
  search,
  file,
  within,
  fuel: { left: FUEL },
  evaluate,
});

export async function evaluate(chain: Chain, site: Site, usage: Usage = AS_ANY): Promise<Value> {
  if (site.fuel.left-- <= 0) return unknown();
  if (chain.startsWith(Head.global)) return evaluate(chain.slice(2), { ...site, within: null }, usage);
  const steps = chain.split(".");
  let value: Value = unknown();
  for (const [index, step] of steps.entries()) {
    const next = steps[index + 1];
    const stepUsage = next === undefined ? usage : isName(next) ? AS_ANY : (USAGE_BEFORE[next] ?? AS_ANY);
    if (index === 0) value = await headOf(step, stepUsage, site, next !== undefined && isName(next));
    else if (isName(step)) value = await memberOf(value, step, stepUsage, site);
    else if (step.startsWith(Head.unknown))
      value = value.is === "unknown" ? unknown(step.slice(1), value.isForeign) : value;
    else value = await applied(step, value, site);
    if (next !== undefined && isName(step) && value.is === "unknown") value = unknown(step, value.isForeign);
  }
  return value;
}

async function headOf(head: string, usage: Usage, site: Site, hasMember: boolean): Promise<Value> {
  const { file } = site;
  const rest = head.slice(1);
  if (head.startsWith(Head.module)) return moduleAt(file, Number(rest));
  if (head.startsWith(Head.unknown)) return unknown(rest);
  if (head.startsWith(Head.entry)) {
    const entry = file.entry(Number(rest));
    return defined(entry ? [sure(entry)] : []) ?? unknown();
  }
  if (!isName(head)) return outside();

  const found = defined(await lookUp(head, usage, site));
  if (found) return found;
  if (usage.role === "type" && TYPE_PARAMETER.test(head)) return unknown();
  if (hasMember && file.facts.modules.isRoot?.(head)) return { is: "module", name: head, from: file };
  // It may be a field that is inherited from outside, or made at run time.
  const mayBeField =
    file.facts.hasImplicitSelf &&
    usage.role !== "type" &&
    /^[@_a-z]/.test(head) &&
    !file.facts.builtins?.has(head);
  return mayBeField ? unknown(head, !file.facts.callsWithoutParentheses) : outside(head);
}
