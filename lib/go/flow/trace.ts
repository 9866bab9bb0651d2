import { ancestors, type Binding, contains, type Node, textOf } from "@/lib/go/syntax/node";
import { isAssigned } from "@/lib/go/syntax/shapes";
import { typeOfLiteral } from "@/lib/go/syntax/type-of";
import { behindPointer } from "@/lib/go/syntax/types";
import { followExpression } from "./follow-expression";
import {
  type Frame,
  giveUp,
  type Reference,
  type Step,
  signatureOf,
  type Trace,
  type Tracer,
} from "./reference";

const LONGEST_PATH = 6;
const MOST_STEPS = 50_000;

export type TraceRequest = {
  variable: Binding;
  /** `storage` traces the variable's own address, and `pointer` the address that it holds. */
  form: "storage" | "pointer";
  /** Where the pointer lies within the variable, if it is not the variable's whole value. */
  path?: Step[];
  /** A loop or a function. */
  region: Node;
  assumesWrappers?: boolean;
};

/** Follows an address through aliases, containers, closures and callees, to wherever it may leave the region. */
export function traceVariable(request: TraceRequest): Trace {
  const { variable, form, path = [], region, assumesWrappers = false } = request;
  const pending: [Node, Reference][] = [];
  const visited = new Map<Frame | null, Map<Node, Set<string>>>();
  let steps = 0;

  const tracer: Tracer = {
    region,
    assumesWrappers,
    escapes: [],
    handovers: [],
    touched: new Set(),
    spend(cost) {
      steps += cost;
      return steps <= MOST_STEPS;
    },
    follow(expression, reference) {
      const inFrame = visited.get(reference.frame) ?? new Map<Node, Set<string>>();
      const seen = inFrame.get(expression) ?? new Set();
      const signature = signatureOf(reference);
      if (seen.has(signature)) return;
      visited.set(reference.frame, inFrame.set(expression, seen.add(signature)));
      pending.push([expression, reference]);
    },
    followUse(use, from) {
      const reference = from.frame ? from : { ...from, use };
      tracer.touched.add(use);
      if (reference.form !== "storage" || !isOnlyRead(use)) tracer.follow(use, reference);
      for (const closure of capturingLiterals(use, from.frame?.callee ?? region)) {
        tracer.follow(closure, { ...reference, form: "closure", path: [], closure });
      }
    },
  };

  for (const use of [...variable.uses, ...(variable.keys ?? []).filter(isVariableKey)]) {
    if (!contains(region, use)) continue;
    tracer.followUse(use, { form, path, certain: true, closure: null, use, frame: null });
  }
  // The list grows while it is read.
  for (const [expression, reference] of pending) {
    if (reference.path.length > LONGEST_PATH)
      giveUp(tracer, expression, reference, "is nested too deeply to follow");
    else followExpression(tracer, expression, reference);
    if (!tracer.spend(1)) {
      giveUp(tracer, region, { ...reference, frame: null }, "goes to too many places to follow");
      break;
    }
  }
  return { escapes: tracer.escapes, handovers: tracer.handovers, touched: tracer.touched };
}

/** As in `v.a.b == 0` or `v.a = 1`. Such uses are common, and need no search for their types. */
function isOnlyRead(use: Node): boolean {
  let place = use;
  while (place.parent?.type === "selector_expression") place = place.parent;
  return isAssigned(place) || place.field === "condition" || place.parent?.type === "binary_expression";
}

/** A struct from another package shows no field whose name starts in lower case. */
function isVariableKey(key: Node): boolean {
  const body = key.parent?.parent?.parent;
  if (!body) return false;
  const { shape } = behindPointer(typeOfLiteral(body));
  return shape === null
    ? key.source.surroundings !== null && !/^\p{Lu}/u.test(textOf(key))
    : shape !== "struct";
}

/** The function literals within `scope` that lie between a use and its declaration. */
export function capturingLiterals(use: Node, scope: Node): Node[] {
  return ancestors(use).filter(
    (node) =>
      node.type === "func_literal" &&
      node !== scope &&
      contains(scope, node) &&
      !contains(node, use.binding?.declaration),
  );
}
