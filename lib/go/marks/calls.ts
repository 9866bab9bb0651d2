import type { Call } from "@/lib/finding/marks";
import { isBuiltinOrConversion } from "@/lib/go/flow/library";
import type { Trace } from "@/lib/go/flow/reference";
import { child, type Node, spanOf, textOf, unwrap } from "@/lib/go/syntax/node";
import { baseOf, callsIn, partsOf } from "@/lib/go/syntax/shapes";

/** Every call by name within a node, with the arguments that carry a traced variable or its address. */
export function listCalls(scope: Node, traces: Trace[] = []): Call[] {
  const touched = new Set(traces.flatMap((trace) => [...trace.touched]));
  const carried = new Map<Node, number[]>();
  for (const handover of traces.flatMap((trace) => trace.handovers)) {
    if (handover.kind !== "passed" || !(handover.reference.certain || handover.index === -1)) continue;
    carried.set(handover.call, [...(carried.get(handover.call) ?? []), handover.index]);
  }
  const calls = callsIn(scope).flatMap((call): Call[] => {
    const { name, receiver, arguments: values } = partsOf(call);
    if (!name || isBuiltinOrConversion(call)) return [];
    const carries = (value: Node | null, index: number) =>
      value !== null && (carried.get(call)?.includes(index) || touched.has(wholeVariable(value)));
    return [
      {
        ...spanOf(name),
        name: textOf(name),
        arity: values.at(-1)?.type === "variadic_argument" ? null : values.length,
        argumentIndexes: [receiver, ...values].flatMap((value, at) =>
          carries(value, at - 1) ? [at - 1] : [],
        ),
      },
    ];
  });
  return calls.sort((one, other) => one.line - other.line || one.start - other.start);
}

/** The `v` of `v`, `*v` or `&v.Field`. A plain `v.Field` is only a copy of a part. */
function wholeVariable(value: Node): Node {
  const inner = unwrap(value);
  if (inner.operator === "&") return baseOf(inner);
  return (inner.type === "unary_expression" && inner.operator === "*" && child(inner, "operand")) || inner;
}
