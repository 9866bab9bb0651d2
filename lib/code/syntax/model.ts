// What is known about one file while it is read. None of it holds a node, so it outlives the tree.
import { type Chain, type Kind, NONE } from "@/lib/code/outline";

/** Offsets in the text. The end is exclusive. */
export type Range = { from: number; to: number };

export const holds = (outer: Range, inner: Range): boolean =>
  outer.from <= inner.from && inner.to <= outer.to;

/** The range is that of its name. */
export class Declared {
  /** Its inside, if that is not the whole: the function or object that it is set to. */
  body: Range | null = null;
  flags = 0;
  /** It belongs to the whole function, and not to its block. */
  isHoisted = false;
  /** In a function, C++'s `T x(a)` makes a variable, though it reads as a prototype. */
  isAmbiguous = false;
  type: Range | null = null;
  ownerType: Range | null = null;
  parameters: Range | null = null;
  bases: Range[] = [];
  /** The expression that gives its value, and the step from there to the value, if any. */
  value: (Range & { step: string }) | null = null;

  // These are settled once the scopes are known.
  home: Scope | null = null;
  inside: Scope | null = null;
  owner = "";
  /** Its place in the outline, which leaves out local variables. */
  index = NONE;
  chain: Chain | null = null;

  constructor(
    readonly from: number,
    readonly to: number,
    public name: string,
    public kind: Kind,
    readonly whole: Range,
  ) {}
}

/** The range is that of the callee's name. The step leads from the callee to the result. */
export type Called = Range & { name: string; arity: number; arguments: Range | null; step: string };

export type Scope = Range & {
  kind: "file" | "function" | "block" | "members";
  parent: Scope | null;
  /** The definition whose inside it is. */
  definition: Declared | null;
  depth: number;
  /** The innermost function that it is, or lies in. */
  function: Scope | null;
  names: Map<string, Declared[]> | null;
  /** Where the expressions that it returns end. */
  returns: number[] | null;
};

export function nearest(start: Scope | null, accepts: (scope: Scope) => unknown): Scope | null {
  let scope = start;
  while (scope && !accepts(scope)) scope = scope.parent;
  return scope;
}
