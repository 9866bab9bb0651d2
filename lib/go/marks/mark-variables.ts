import type { Call, Use } from "@/lib/finding/marks";
import type { Handover, Trace } from "@/lib/go/flow/reference";
import { type TraceRequest, traceVariable } from "@/lib/go/flow/trace";
import { type Binding, contains, type Node, spanOf, textOf } from "@/lib/go/syntax/node";
import { baseOf } from "@/lib/go/syntax/shapes";
import { listCalls } from "./calls";
import { type Description, describeUse, plain } from "./describe-use";
import { fatesByUse } from "./fates";

export type MarkRequest = TraceRequest & {
  /** It is a parameter that got a copy, so its own address is not that of the caller's variable. */
  isCopy?: boolean;
  leavesLoop?: (use: Node) => boolean;
};

/** Describes each use of some variables and of their aliases, and lists the calls in `scope`. Both are in source order. */
export function markVariables(scope: Node, requests: MarkRequest[]): { uses: Use[]; calls: Call[] } {
  const traced = requests.map((request) => ({
    request,
    trace: traceVariable({ ...request, assumesWrappers: true }),
  }));
  // One alias can hold several variables, and is still marked once.
  const uses = new Map(
    traced
      .flatMap(({ request, trace }) => markUses(request, trace))
      .map((use) => [`${use.line}:${use.start}`, use]),
  );
  return {
    uses: [...uses.values()].sort((one, other) => one.line - other.line || one.start - other.start),
    calls: listCalls(
      scope,
      traced.map(({ trace }) => trace),
    ),
  };
}

function markUses({ variable, region, isCopy, leavesLoop }: MarkRequest, trace: Trace): Use[] {
  const fates = fatesByUse(trace);
  const aliases = aliasesIn(trace, variable);
  const names = new Set(
    [...trace.touched].filter(({ binding }) => binding === variable || (binding && aliases.has(binding))),
  );
  for (const name of [variable.declaration, ...variable.uses]) if (name) names.add(name);
  for (const { name } of aliases.values()) names.add(name);

  const describe = (name: Node): Description => {
    if (name.binding?.declaration === name) {
      const relation = aliases.get(name.binding)?.isAssumed ? "may hold" : "alias of";
      const own = isCopy ? "declared, as a copy" : "declared";
      return plain("declared", name.binding === variable ? own : `${relation} ${variable.name}`);
    }
    const description = describeUse(name, region, fates.get(name));
    return isCopy ? ofCopy(description) : description;
  };
  return [...names]
    .filter((name) => contains(region, name))
    .map((name) => ({
      ...spanOf(name),
      name: textOf(name),
      ...describe(name),
      leavesLoop: name.binding?.declaration !== name && (leavesLoop?.(name) ?? false),
    }));
}

/** The other variables that are given the address, each with the name that first gets it. */
function aliasesIn(trace: Trace, variable: Binding): Map<Binding, { name: Node; isAssumed: boolean }> {
  const aliases = new Map<Binding, { name: Node; isAssumed: boolean }>();
  for (const handover of trace.handovers) {
    const name = handover.kind === "assigned" && isAlias(handover, trace) ? baseOf(handover.target) : null;
    if (name?.binding && name.binding !== variable && !aliases.has(name.binding))
      aliases.set(name.binding, { name, isAssumed: handover.reference.wrapper !== undefined });
  }
  return aliases;
}

/** A pointer in a variable of its own, or a local value that is known to hold one. */
function isAlias({ reference, target, local }: Handover & { kind: "assigned" }, { escapes }: Trace): boolean {
  if (reference.frame || reference.form === "closure" || !reference.certain) return false;
  if (target.type === "identifier") return local || reference.path.length === 0;
  return local && !escapes.some(({ node }) => node === target);
}

/** To keep or capture a copy only reads the caller's variable. */
function ofCopy(description: Description): Description {
  if (!description.byAddress) return description;
  const kind = description.kind === "passed" ? "passed" : "read";
  return { ...description, kind, byAddress: false, note: `a copy: ${description.note}` };
}
