// Turns a query's matches into plain values. docs/languages.md says what each capture means.
import type { Node, QueryCapture, QueryMatch } from "web-tree-sitter";
import type { Facts } from "@/lib/code/facts/facts";
import { isWordCode } from "@/lib/code/keys";
import { Flag, Head, KINDS, type Kind, NONE, Step } from "@/lib/code/outline";
import { type Called, Declared, type Range, type Scope } from "./model";
import { namesInText } from "./raw-text";

const KIND_OF = new Map<string, Kind>(KINDS.map((kind) => [`define.${kind}`, kind]));
const NAMES = new Set(["name", "hoisted", "symbol", "declarator"]);

export const rangeOf = (node: Node): Range => ({ from: node.startIndex, to: node.endIndex });

function part(captures: QueryCapture[], name: string): Node | undefined {
  for (const capture of captures) if (capture.name === name) return capture.node;
  return undefined;
}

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
      const role = group[0]?.find(({ name }) => KIND_OF.has(name))?.name;
      for (const captures of group) role ? this.#declare(role, captures) : this.#note(captures);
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
      else if (name === "module") this.#module(captures);
      else if (name === "wildcard") this.wildcards.add(this.#module(captures));
      else if (name === "load") this.loads.set(node.endIndex, this.#module(captures));
    }
  }

  #call(callee: Node, step: string, captures: QueryCapture[]): void {
    const from = callee.startIndex;
    const to = this.calls.has(from) ? from : this.#endOfName(callee);
    if (from === to) return;
    const counted = part(captures, "arguments");
    const list = counted ?? part(captures, "tokens");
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

  #module(captures: QueryCapture[]): number {
    const node = part(captures, "module") as Node;
    const module = this.facts.modules.read?.(node) ?? this.#textOf(node).replace(/^["'`<]|["'`>]$/g, "");
    const known = this.modules.indexOf(module);
    return known >= 0 ? known : this.modules.push(module) - 1;
  }

  /** Asking a node for its end crosses into WebAssembly, so a plain word is measured here. */
  #endOfName(node: Node): number {
    let end = node.startIndex;
    while (isWordCode(this.text.charCodeAt(end))) end++;
    return end > node.startIndex &&
      " (,;)".includes(this.text.charAt(end)) &&
      !this.text.startsWith("operator", node.startIndex)
      ? end
      : node.endIndex;
  }

  #textOf(node?: Node): string {
    return node ? this.text.slice(node.startIndex, node.endIndex) : "";
  }

  #declare(role: string, captures: QueryCapture[]): void {
    const named = captures.find(({ name }) => NAMES.has(name));
    const inner = named?.name === "declarator" ? this.facts.declared?.(named.node) : undefined;
    const whole = part(captures, role);
    const module = named ? undefined : part(captures, "module");
    const node = inner === undefined ? (named?.node ?? module ?? whole) : inner?.name;
    if (!node) return;
    // A symbol's name follows its colon.
    const from = node.startIndex + (named?.name === "symbol" ? 1 : 0);
    let found = this.declared.get(from);
    if (!found) {
      const to = this.#endOfName(node);
      if (from === to) return;
      found = new Declared(
        from,
        to,
        this.text.slice(from, to),
        KIND_OF.get(role) as Kind,
        whole && whole.id !== node.id ? rangeOf(whole) : { from, to },
      );
      this.declared.set(from, found);
    }
    if (inner?.parameters) found.parameters ??= rangeOf(inner.parameters);
    if (inner?.parameters && (found.kind === "variable" || found.kind === "field")) {
      found.isAmbiguous = true;
      found.kind = "function";
      found.flags |= Flag.bodiless;
    }
    for (const { name, node: detail } of captures) this.#describe(found, name, detail, captures);
    if (module)
      found.name = this.facts.modules.nameOf?.(this.modules[this.#module(captures)] ?? "") ?? found.name;
  }

  #describe(found: Declared, capture: string, node: Node, captures: QueryCapture[]): void {
    if (capture === "type") found.type ??= rangeOf(node);
    else if (capture === "value") found.value ??= { from: node.startIndex, to: node.endIndex, step: "" };
    else if (capture === "parameters") found.parameters ??= rangeOf(node);
    else if (capture === "hoisted") found.isHoisted = true;
    else if (capture === "elements")
      found.value ??= { from: node.startIndex, to: node.endIndex, step: Step.element };
    else if (capture === "source")
      found.value ??= {
        from: node.startIndex,
        to: node.endIndex,
        step: this.#textOf(part(captures, "member")),
      };
    else if (capture === "base") found.bases.push(rangeOf(node));
    else if (capture === "owner") found.ownerType ??= rangeOf(node);
    else if (capture === "private" || capture === "bodiless" || capture === "static")
      found.flags |= Flag[capture];
    else if (capture === "promoted") this.promoted.push(found);
    else if (capture === "rest") found.body = { from: found.whole.from, to: this.text.length };
    else if (capture === "members") found.body ??= rangeOf(node);
    else if (capture === "alias") found.body ??= { from: found.to, to: found.to };
    else if (capture === "module") {
      const member = this.#textOf(part(captures, "member"));
      found.chain ??= Head.module + this.#module(captures) + (member && `.${member}`);
    }
  }
}
