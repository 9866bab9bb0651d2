import type { Use } from "@/lib/finding/marks";
import { calleeName } from "@/lib/go/flow/follow-call";
import { isBuiltinOrConversion } from "@/lib/go/flow/library";
import type { Escape, Handover, Reference, Trace } from "@/lib/go/flow/reference";
import { capturingLiterals } from "@/lib/go/flow/trace";
import { type Binding, child, contains, type Node, quote, spanOf, textOf } from "@/lib/go/syntax/node";
import { baseOf, extentOf, isAssigned, sidesOf } from "@/lib/go/syntax/shapes";

type Description = Pick<Use, "kind" | "byAddress" | "callee" | "note">;

export type MarkRequest = {
  variable: Binding;
  /** The loop or function that was traced. */
  region: Node;
  trace: Trace;
  leavesLoop?: (use: Node) => boolean;
};

const TIMINGS: Record<string, string> = { go_statement: ", in a goroutine", defer_statement: ", deferred" };

/** Describes each use of a traced variable and of its aliases, in source order. */
export function markUses({ variable, region, trace, leavesLoop }: MarkRequest): Use[] {
  const fates = fatesByUse(trace);
  const aliases = new Map<Binding, Node>();
  for (const handover of trace.handovers) {
    const alias = handover.kind === "assigned" && isAlias(handover, trace) ? baseOf(handover.target) : null;
    if (alias?.binding && alias.binding !== variable && !aliases.has(alias.binding))
      aliases.set(alias.binding, alias);
  }
  const names = new Set(
    [...trace.touched].filter(({ binding }) => binding === variable || (binding && aliases.has(binding))),
  );
  for (const name of [variable.declaration, ...variable.uses, ...aliases.values()]) if (name) names.add(name);

  return [...names]
    .filter((name) => contains(region, name))
    .sort((one, other) => one.start - other.start)
    .map((name) => {
      const declares = name.binding?.declaration === name;
      const declared = plain(
        "declared",
        name.binding === variable ? "declared" : `alias of ${variable.name}`,
      );
      return {
        ...spanOf(name),
        name: textOf(name),
        ...(declares ? declared : describeUse(name, region, fates.get(name))),
        leavesLoop: !declares && (leavesLoop?.(name) ?? false),
      };
    });
}

/** A pointer in a variable of its own, or a local value that is known to hold one. */
function isAlias({ reference, target, local }: Handover & { kind: "assigned" }, { escapes }: Trace): boolean {
  if (reference.frame || reference.form === "closure" || !reference.certain) return false;
  if (target.type === "identifier") return local || reference.path.length === 0;
  return local && !escapes.some(({ node }) => node === target);
}

function plain(kind: Use["kind"], note: string): Description {
  return { kind, byAddress: false, callee: null, note };
}

function byAddress(kind: Use["kind"], note: string, callee: string | null = null): Description {
  return { kind, byAddress: true, callee, note };
}

/** What becomes of the address at each use. Being kept outranks being passed, which outranks a local alias. */
function fatesByUse({ escapes, handovers }: Trace): Map<Node, Description> {
  const fates = new Map<Node, Description>();
  const record = (reference: Reference, description: Description | null) => {
    if (!description || reference.frame || reference.form === "closure" || fates.has(reference.use)) return;
    if (reference.certain || isPlainlyAddress(reference)) fates.set(reference.use, description);
  };
  for (const found of escapes) record(found.reference, describeEscape(found));
  for (const handover of handovers) {
    if (handover.kind === "passed")
      record(handover.reference, describeCall(handover.call, handover.index, true));
  }
  for (const handover of handovers) {
    if (handover.kind !== "assigned") continue;
    record(handover.reference, byAddress("read", `address put in ${quote(handover.target)}`));
  }
  return fates;
}

function describeEscape({ kind, node }: Escape): Description | null {
  if (kind === "stored") return byAddress("kept", `address kept in ${quote(node)}`);
  if (kind === "sent") return byAddress("kept", `address sent on ${quote(child(node, "channel") ?? node)}`);
  return kind === "returned" ? byAddress("kept", "address returned") : null;
}

function describeCall(call: Node, index: number, isAddress: boolean): Description {
  const name = calleeName(call);
  const action =
    index === -1 ? `receiver of ${name}` : `${isAddress ? "address passed" : "passed by value"} to ${name}`;
  const timing = TIMINGS[call.parent?.type ?? ""] ?? "";
  const isNamed = child(call, "function")?.type !== "func_literal";
  return { kind: "passed", byAddress: isAddress, callee: isNamed ? name : null, note: action + timing };
}

function describeUse(use: Node, region: Node, fate: Description | undefined): Description {
  const closure = capturingLiterals(use, region).at(-1);
  if (fate && (!closure || fate.kind === "kept")) return fate;
  if (closure) return byAddress("captured", `captured by ${describeClosure(closure)}`, fate?.callee);
  const extent = extentOf(use);
  if (isAssigned(extent)) return plain("written", extent === use ? "assigned" : "assigned in part");

  const parent = use.parent;
  const call = parent?.type === "argument_list" || parent?.field === "function" ? parent.parent : null;
  if (call && !isBuiltinOrConversion(call)) {
    return describeCall(call, parent?.type === "argument_list" ? parent.children.indexOf(use) : -1, false);
  }
  if (extent.operator === "&") return byAddress("read", "address taken");
  const copy = parent?.parent && sidesOf(parent.parent).targets[parent.children.indexOf(use)];
  if (copy && copy.binding?.declaration === copy) return plain("read", `copied into a new ${textOf(copy)}`);
  return plain("read", "read");
}

function describeClosure(closure: Node): string {
  const statement = closure.field === "function" ? closure.parent?.parent?.type : null;
  if (statement === "go_statement") return "a goroutine";
  if (statement === "defer_statement") return "a deferred function";
  const call = closure.parent?.type === "argument_list" ? closure.parent.parent : null;
  return call && !isBuiltinOrConversion(call)
    ? `a function passed to ${calleeName(call)}`
    : "a function literal";
}

/** An explicit `&`, or an alias by itself, is worth marking even where the trace had to guess. */
function isPlainlyAddress({ use, path }: Reference): boolean {
  const extent = extentOf(use);
  return extent.operator === "&" || (extent === use && path.length === 0);
}
