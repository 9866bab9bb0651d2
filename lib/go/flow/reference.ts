import type { Node } from "@/lib/go/syntax/node";

/** One way into a value: through a pointer, to an element, to a call's result, to a field, or to some field. */
export type Step = "*" | "[]" | "()" | `.${string}` | "?";

/** A call that the trace has followed into its callee. */
export type Frame = { call: Node; callee: Node; entry: string; caller: Frame | null };

/** How an expression's value leads to the traced variable. */
export type Reference = {
  /** `storage` is the variable itself, or a part of it: to read it is to copy it. */
  form: "storage" | "pointer" | "slice" | "closure";
  /** Where the pointer, slice or closure lies within the value. Empty when it is the value. */
  path: Step[];
  /** False when it rests on a guess, such as that a variable of unknown type is not a pointer. */
  certain: boolean;
  /** A call out of view, whose result is assumed to hold what it was given. Only marks assume that. */
  wrapper?: Node;
  /** The function literal, for a closure that is not a method value. */
  closure: Node | null;
  /** The identifier that it last came from, outside any callee. */
  use: Node;
  frame: Frame | null;
};

/** A place where a reference may outlast the traced region. */
export type Escape = { node: Node; reference: Reference } & (
  | { kind: "stored" | "sent" | "returned" | "deferred" | "registered" | "subtest" }
  | { kind: "goroutine"; body: Node | null }
  | { kind: "unknown" /** Completes "The address of x …". */; doubt: string }
);

/** A reference that is put in a variable, or given to a call as argument `index`. */
export type Handover = { reference: Reference } & (
  | { kind: "assigned"; target: Node; local: boolean }
  | { kind: "passed"; call: Node; index: number }
);

export type Trace = {
  escapes: Escape[];
  handovers: Handover[];
  /** Every identifier through which the variable is reached, in callees too. */
  touched: Set<Node>;
};

/** What the rules for expressions, stores and calls work with. */
export type Tracer = Trace & {
  /** The loop or function being traced. */
  region: Node;
  assumesWrappers: boolean;
  follow(expression: Node, reference: Reference): void;
  /** Follows one use of a variable, and each function literal that captures it there. */
  followUse(use: Node, reference: Reference): void;
  /** Accounts for work that grows with the code. False once the trace has run out of steps. */
  spend(steps: number): boolean;
};

export function inside(reference: Reference, ...steps: Step[]): Reference {
  return { ...reference, path: [...steps, ...reference.path] };
}

/** The path without the pointer that a selector or an index looks through. */
export function pathBehindPointer({ path }: Reference): Step[] {
  return path[0] === "*" ? path.slice(1) : path;
}

export function guessed(reference: Reference): Reference {
  return { ...reference, certain: false };
}

export function giveUp(tracer: Tracer, node: Node, reference: Reference, doubt: string): void {
  tracer.escapes.push({ kind: "unknown", node, reference, doubt });
}

/** The calls that led to a reference, innermost first. */
export function framesOf({ frame }: Reference): Frame[] {
  const frames: Frame[] = [];
  for (let current = frame; current; current = current.caller) frames.push(current);
  return frames;
}

/** Where an escape starts in the traced region: the outermost call, if it happens in a callee. */
export function siteOf({ node, reference }: Escape): Node {
  return framesOf(reference).at(-1)?.call ?? node;
}

export function signatureOf({ form, path, certain, closure, wrapper }: Reference): string {
  return `${form} ${path.join("")} ${certain} ${closure?.start} ${wrapper !== undefined}`;
}
