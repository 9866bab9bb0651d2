import { child, type Node, ownerOf, quote, textOf } from "@/lib/go/syntax/node";
import { parameterFor, partsOf, undeclaredCallee } from "@/lib/go/syntax/shapes";
import { namesType } from "@/lib/go/syntax/types";
import { resolveInView } from "./callees";
import { followHolder } from "./follow-store";
import { effectOnArgument, effectOnReceiver, isBuiltinOrConversion, isWellKnown } from "./library";
import { framesOf, giveUp, inside, type Reference, signatureOf, type Tracer } from "./reference";
import { mayWrap } from "./wrappers";

const DEEPEST_CALL = 8;
const CONVERSIONS = /^(?:unsafe\.Pointer|http\.HandlerFunc)$/;

export function calleeName(call: Node): string {
  const { callee, name } = partsOf(call);
  return callee.type === "func_literal" ? "a function literal" : quote(name ?? child(call, "type") ?? callee);
}

/** Follows a call of a closure that refers to the variable, or that returns a reference to it. */
export function followInvocation(tracer: Tracer, call: Node, reference: Reference): void {
  const [first, ...path] = reference.path;
  if (first === "()") tracer.follow(call, { ...reference, path });
  else if (!noteLateCall(tracer, call, reference.closure, reference) && !reference.closure) {
    giveUp(tracer, call, reference, `is bound to the method value ${calleeName(call)}, which may keep it`);
  }
}

/** Follows argument number `index` of a call. The receiver is -1. */
export function followArgument(tracer: Tracer, call: Node, index: number, reference: Reference): void {
  if (isConversion(call)) tracer.follow(call, reference);
  else if (isBuiltinOrConversion(call)) followBuiltin(tracer, call, index, reference);
  else {
    tracer.handovers.push({ kind: "passed", call, index, reference });
    const isFollowed = call.type === "call_expression" && !isWellKnown(call, reference.closure);
    const callee = isFollowed ? resolveInView(call) : null;
    if (callee) enterCallee(tracer, call, callee, index, reference);
    else if (!noteLateCall(tracer, call, null, reference)) followLibraryCall(tracer, call, index, reference);
  }
}

function isConversion(call: Node): boolean {
  const { callee } = partsOf(call);
  return call.type === "call_expression" && (namesType(callee) || CONVERSIONS.test(textOf(callee)));
}

/** Records a call that runs in a goroutine, or only once the loop's function ends. */
function noteLateCall(tracer: Tracer, call: Node, body: Node | null, reference: Reference): boolean {
  const statement = call.parent;
  if (statement?.type === "go_statement")
    tracer.escapes.push({ kind: "goroutine", node: call, body, reference });
  else if (statement?.type === "defer_statement" && ownerOf(call) === ownerOf(tracer.region)) {
    tracer.escapes.push({ kind: "deferred", node: call, reference });
  } else return false;
  return true;
}

function followBuiltin(tracer: Tracer, call: Node, index: number, reference: Reference): void {
  const name = undeclaredCallee(call);
  const holdsReferences = reference.path.length > 0;
  if (name === "append") {
    const isSpread = partsOf(call).arguments[index]?.type === "variadic_argument";
    if (index > 0 && !isSpread) tracer.follow(call, inside(reference, "[]"));
    else if (index === 0 || holdsReferences) tracer.follow(call, reference);
  } else if (name === "any" || name === "error" || name === "uintptr") tracer.follow(call, reference);
  else if (name === "copy" && index === 1 && holdsReferences)
    giveUp(tracer, call, reference, "is copied into another slice");
}

function followLibraryCall(tracer: Tracer, call: Node, index: number, reference: Reference): void {
  const name = calleeName(call);
  const isWhole = reference.path.length === 0;
  const closure = isWhole ? reference.closure : null;
  const effect = index >= 0 ? effectOnArgument(call, closure) : isWhole ? effectOnReceiver(call) : null;
  // An iterator that is ranged over at once is gone when that loop ends.
  if (effect === "returns" && call.parent?.type !== "range_clause") tracer.follow(call, reference);
  else if (effect === "starts")
    tracer.escapes.push({ kind: "goroutine", node: call, body: closure, reference });
  else if (effect === "keeps") tracer.escapes.push({ kind: "registered", node: call, reference });
  else if (effect === "subtest") tracer.escapes.push({ kind: "subtest", node: call, reference });
  else if (effect === null) {
    const role = index === -1 ? "may be the receiver of" : "is passed to";
    giveUp(tracer, call, reference, `${role} ${name}, whose body is not in view`);
    if (tracer.assumesWrappers && mayWrap(call, index))
      tracer.follow(call, { ...reference, path: ["?"], wrapper: reference.wrapper ?? call });
  }
}

function enterCallee(tracer: Tracer, call: Node, callee: Node, index: number, reference: Reference): void {
  const parameter = parameterFor(callee, index);
  const frames = framesOf(reference);
  if (!parameter || frames.length === DEEPEST_CALL) {
    giveUp(tracer, call, reference, `is passed to ${calleeName(call)}, which was not followed further`);
    return;
  }
  const { name, variadic } = parameter;
  if (!name?.binding || name.binding.uses.length === 0) return;
  noteLateCall(tracer, call, callee, reference);

  const isPacked = variadic && partsOf(call).arguments[index]?.type !== "variadic_argument";
  const argument = isPacked ? inside(reference, "[]") : reference;
  const entry = `${index} ${signatureOf(argument)}`;
  // A recursive call that repeats an earlier one can find nothing new.
  if (frames.some((frame) => frame.call === call && frame.entry === entry)) return;
  followHolder(tracer, name.binding, name, {
    ...argument,
    frame: { call, callee, entry, caller: reference.frame },
  });
}
