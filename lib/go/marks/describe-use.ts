import type { Use } from "@/lib/finding/marks";
import { calleeName } from "@/lib/go/flow/follow-call";
import { isBuiltinOrConversion } from "@/lib/go/flow/library";
import { capturingLiterals } from "@/lib/go/flow/trace";
import { child, type Node, textOf } from "@/lib/go/syntax/node";
import { extentOf, isAssigned, sidesOf } from "@/lib/go/syntax/shapes";

export type Description = Pick<Use, "kind" | "byAddress" | "callee" | "note">;

const TIMINGS: Record<string, string> = { go_statement: ", in a goroutine", defer_statement: ", deferred" };

export function plain(kind: Use["kind"], note: string): Description {
  return { kind, byAddress: false, callee: null, note };
}

export function byAddress(kind: Use["kind"], note: string, callee: string | null = null): Description {
  return { kind, byAddress: true, callee, note };
}

export function describeCall(call: Node, index: number, isAddress: boolean): Description {
  const name = calleeName(call);
  const action =
    index === -1 ? `receiver of ${name}` : `${isAddress ? "address passed" : "passed by value"} to ${name}`;
  const timing = TIMINGS[call.parent?.type ?? ""] ?? "";
  const isNamed = child(call, "function")?.type !== "func_literal";
  return { kind: "passed", byAddress: isAddress, callee: isNamed ? name : null, note: action + timing };
}

/** `fate` is what the trace found of the address at this use. The syntax says the rest. */
export function describeUse(use: Node, region: Node, fate: Description | undefined): Description {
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
