// Turns a query's matches into plain values. docs/languages.md says what each capture means.
import type { Node, QueryCapture, QueryMatch } from "web-tree-sitter";
import type { Facts } from "@/lib/code/facts/facts";
import { isWordCode } from "@/lib/code/keys";
import { NONE, Step } from "@/lib/code/outline";
import type { Called, Declared, Range, Scope } from "./model";
import { endOfName, part, rangeOf, textOf } from "./nodes";
import { namesInText } from "./raw-text";
import { DEFINE, readDeclaration } from "./read-declaration";

export class Captures {
  /** By where the name starts. */
  readonly declared = new Map<number, Declared>();
  readonly calls = new Map<number, Called>();
  readonly scopes: (Range & Pick<Scope, "kind">)[] = [];
  /** Where the functions start that have no `this` of their own. */
  readonly arrows = new Set<number>();
  readonly comments: Range[] = [];
  readonly preambles: Range[] = [];
  readonly raw: Range[] = [];
  readonly returns: Range[] = [];
  readonly outer: Range[] = [];
  readonly mixins: Range[] = [];
  readonly promoted: Declared[] = [];
  readonly modules: string[] = [];
  readonly wildcards = new Set<number>();
  /** By where an expression ends: the module that it loads, or its written type. */
  readonly loads = new Map<number, number>();
  readonly typed = new Map<number, Range>();
  main: Range | null = null;

  constructor(
    readonly text: string,
    readonly facts: Facts,
    matches: QueryMatch[],
  ) {
    // Where several patterns declare one name, the first in the query decides its kind.
    const byPattern: QueryCapture[][][] = [];
    for (const { patternIndex, captures } of matches) {
      byPattern[patternIndex] ??= [];
      byPattern[patternIndex].push(captures);
    }
    byPattern.forEach((group) => {
      const role = group[0]?.find(({ name }) => name.startsWith(DEFINE))?.name;
      for (const captures of group) role ? readDeclaration(role, captures, this) : this.#note(captures);
    });
    this.comments.sort((a, b) => a.from - b.from);
  }

  #note(captures: QueryCapture[]): void {
    for (const { name, node } of captures) {
      if (name === "call" || name === "new")
        this.#call(node, name === "new" ? Step.instance : Step.call, captures);
      else if (name === "block" || name === "function" || name === "members")
        this.scopes.push({ from: node.startIndex, to: node.endIndex, kind: name });
      else if (name === "comment") this.comments.push(rangeOf(node));
      else if (name === "return") this.returns.push(rangeOf(node));
      else if (name === "arrow") {
        this.arrows.add(node.startIndex);
        this.scopes.push({ from: node.startIndex, to: node.endIndex, kind: "function" });
      } else if (name === "typed") this.typed.set(node.endIndex, rangeOf(part(captures, "type") ?? node));
      else if (name === "preamble") this.preambles.push(rangeOf(node));
      else if (name === "mixin") this.mixins.push(rangeOf(node));
      else if (name === "outer") this.outer.push(rangeOf(node));
      else if (name === "main") this.main = rangeOf(node);
      else if (name === "raw") this.#readRaw(rangeOf(node));
      else if (name === "module") this.module(captures);
      else if (name === "wildcard") this.wildcards.add(this.module(captures));
      else if (name === "load") this.loads.set(node.endIndex, this.module(captures));
    }
  }

  #call(callee: Node, step: string, captures: QueryCapture[]): void {
    const from = callee.startIndex;
    const to = this.calls.has(from) ? from : endOfName(callee, this.text);
    if (from === to) return;
    const counted = part(captures, "arguments");
    const list = counted ?? part(captures, "tokens");
    // Among loose tokens, only a list right after the name makes it a call.
    if (list && !counted && !/^\s*!?\s*$/.test(this.text.slice(to, list.startIndex))) return;
    const arity = counted?.namedChildCount ?? NONE;
    const name = this.text.slice(from, to);
    if (this.facts.invokers?.has(name) && this.text[from - 1] === ".") this.#invoked(from - 1);
    this.calls.set(from, {
      from,
      to,
      name,
      step,
      arity,
      arguments: list ? rangeOf(list) : null,
    });
  }

  /** In `f.call(…)`, `f` is called too. */
  #invoked(to: number): void {
    let from = to;
    while (isWordCode(this.text.charCodeAt(from - 1))) from--;
    if (from < to)
      this.calls.set(from, {
        from,
        to,
        name: this.text.slice(from, to),
        step: Step.call,
        arity: NONE,
        arguments: null,
      });
  }

  #readRaw(range: Range): void {
    this.raw.push(range);
    for (const { from, to, name, arguments: list } of namesInText(this.text, range))
      if (list) this.calls.set(from, { from, to, name, step: Step.call, arity: NONE, arguments: list });
  }

  /** The index of the module that a match names. */
  module(captures: QueryCapture[]): number {
    const node = part(captures, "module") as Node;
    const module = this.facts.modules.read?.(node) ?? textOf(node, this.text).replace(/^["'`<]|["'`>]$/g, "");
    const known = this.modules.indexOf(module);
    return known >= 0 ? known : this.modules.push(module) - 1;
  }
}
