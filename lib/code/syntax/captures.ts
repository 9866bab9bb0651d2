// Turns a query's matches into plain values, which outlive the tree. docs/languages.md lists the captures.
import type { Node, QueryMatch } from "web-tree-sitter";
import type { Facts } from "@/lib/code/facts/facts";
import { Flag, type Kind, NONE, Step } from "@/lib/code/outline";
import { namesInText } from "./raw-text";

/** Offsets in the text. The end is exclusive. */
export type Range = { from: number; to: number };

/** The range is that of its name. */
export type Declared = Range & {
  name: string;
  kind: Kind;
  whole: Range;
  /** Where what it holds begins, if that is not the whole: the function or object that it is set to. */
  body: Range | null;
  flags: number;
  isHoisted: boolean;
  type: Range | null;
  owner: Range | null;
  parameters: Range | null;
  bases: Range[];
  /** Where the expression that gives its value ends, and the steps from there to the value. */
  value: { end: number; steps: string[] } | null;
  /** For an import, the chain that it stands for. */
  imported: string | null;
};

/** The range is that of the callee's name. */
export type Called = Range & { name: string; arity: number; arguments: Range | null; step: string };

export type ScopeKind = "function" | "scope" | "members";

type Parts = Partial<Record<string, Node>>;

export const rangeOf = (node: Node): Range => ({ from: node.startIndex, to: node.endIndex });

export class Captures {
  readonly declared = new Map<number, Declared>();
  readonly calls = new Map<number, Called>();
  readonly scopes: (Range & { kind: ScopeKind })[] = [];
  readonly comments: Range[] = [];
  /** Decorators and the like, which belong to the definition that follows. */
  readonly preambles: Range[] = [];
  /** Text that the grammar leaves unparsed, such as a macro's body. */
  readonly raw: Range[] = [];
  readonly returns: Range[] = [];
  /** Names that a function says are not its own, as with `global`. */
  readonly outer: Range[] = [];
  readonly modules: string[] = [];
  readonly wildcards = new Set<number>();
  /** The module that an expression such as `require("x")` gives, by where it ends. */
  readonly loads = new Map<number, number>();
  /** The written type of an expression such as a cast or a literal, by where the expression ends. */
  readonly typed = new Map<number, Range>();
  /** Bases that a type names in its body. */
  readonly mixins: Range[] = [];
  /** Parameters that also declare a field. */
  readonly promoted: Declared[] = [];
  main: Range | null = null;

  constructor(
    readonly text: string,
    readonly facts: Facts,
    matches: QueryMatch[],
  ) {
    // Where several patterns declare one name, the first in the query decides its kind.
    for (const { captures } of matches.sort((a, b) => a.patternIndex - b.patternIndex)) {
      const parts: Parts = {};
      let role = "";
      for (const { name, node } of captures) {
        parts[name] = node;
        if (name.startsWith("define.")) role = name;
      }
      if (role) this.#declare(role.slice("define.".length) as Kind, parts[role] as Node, parts);
      else this.#note(parts);
    }
  }

  #note(parts: Parts): void {
    const callee = parts.call ?? parts.new;
    if (callee) this.#call(callee, parts);
    else if (parts.scope) this.scopes.push({ ...rangeOf(parts.scope), kind: "scope" });
    else if (parts.comment) this.comments.push(rangeOf(parts.comment));
    else if (parts.return) this.returns.push(rangeOf(parts.return));
    else if (parts.function) this.scopes.push({ ...rangeOf(parts.function), kind: "function" });
    else if (parts.members) this.scopes.push({ ...rangeOf(parts.members), kind: "members" });
    else if (parts.typed && parts.type) this.typed.set(parts.typed.endIndex, rangeOf(parts.type));
    else if (parts.mixin) this.mixins.push(rangeOf(parts.mixin));
    else if (parts.preamble) this.preambles.push(rangeOf(parts.preamble));
    else if (parts.outer) this.outer.push(rangeOf(parts.outer));
    else if (parts.main) this.main = rangeOf(parts.main);
    else if (parts.raw) this.#readRaw(rangeOf(parts.raw));
    else if (parts.module) {
      const module = this.#module(parts.module);
      if (parts.wildcard) this.wildcards.add(module);
      if (parts.load) this.loads.set(parts.load.endIndex, module);
    }
  }

  #call(callee: Node, parts: Parts): void {
    const { from, to } = rangeOf(callee);
    if (from === to || this.calls.has(from)) return;
    const name = this.text.slice(from, to);
    const list = parts.arguments ?? parts.tokens;
    const step = parts.new ? Step.instance : Step.call;
    const arity = parts.arguments?.namedChildCount ?? NONE;
    this.calls.set(from, { from, to, name, step, arity, arguments: list ? rangeOf(list) : null });
  }

  #readRaw(range: Range): void {
    this.raw.push(range);
    for (const { from, to, name, arguments: list } of namesInText(this.text, range))
      if (list) this.calls.set(from, { from, to, name, step: Step.call, arity: NONE, arguments: list });
  }

  #module(node: Node): number {
    const module = this.facts.modules.read?.(node) ?? this.#textOf(node).replace(/^["'`<]|["'`>]$/g, "");
    const known = this.modules.indexOf(module);
    return known >= 0 ? known : this.modules.push(module) - 1;
  }

  #textOf(node: Node): string {
    return this.text.slice(node.startIndex, node.endIndex);
  }

  #declare(given: Kind, whole: Node, parts: Parts): void {
    const inner = parts.declarator && this.facts.declared?.(parts.declarator);
    const node = inner?.name ?? parts.name ?? parts.hoisted ?? parts.symbol ?? parts.module;
    if (!node) return;
    // A symbol's name follows its colon.
    const [from, to] = [node.startIndex + (parts.symbol ? 1 : 0), node.endIndex];
    if (from === to) return;
    const isPrototype = inner?.parameters && (given === "variable" || given === "field");
    const kind = isPrototype ? "function" : given;
    const found = this.declared.get(from) ?? this.#add(from, to, kind, rangeOf(whole));

    const parameters =
      parts.parameters ??
      inner?.parameters ??
      parts.function?.childForFieldName("parameters") ??
      parts.function?.childForFieldName("parameter");
    const body = parts.function ?? parts.members;
    const value = parts.value ?? parts.elements ?? parts.source;
    if (parameters) found.parameters ??= rangeOf(parameters);
    if (body) found.body ??= rangeOf(body);
    if (parts.rest) found.body = { from: found.whole.from, to: this.text.length };
    if (parts.type) found.type ??= rangeOf(parts.type);
    if (parts.owner) found.owner ??= rangeOf(parts.owner);
    if (parts.base) found.bases.push(rangeOf(parts.base));
    if (parts.hoisted) found.isHoisted = true;
    if (parts.also) this.promoted.push(found);
    if (parts.private) found.flags |= Flag.private;
    if (parts.bodiless || isPrototype) found.flags |= Flag.bodiless;
    const member = parts.member ? [this.#textOf(parts.member)] : [];
    if (value) found.value ??= { end: value.endIndex, steps: parts.elements ? [Step.element] : member };
    if (parts.module) {
      const module = this.#module(parts.module);
      if (node === parts.module)
        found.name = this.facts.modules.nameOf?.(this.modules[module] ?? "") ?? found.name;
      found.imported ??= [`>${module}`, ...member].join(".");
    }
  }

  #add(from: number, to: number, kind: Kind, whole: Range): Declared {
    const declared: Declared = {
      from,
      to,
      name: this.text.slice(from, to),
      kind,
      whole,
      body: null,
      flags: 0,
      isHoisted: false,
      type: null,
      owner: null,
      parameters: null,
      bases: [],
      value: null,
      imported: null,
    };
    this.declared.set(from, declared);
    return declared;
  }
}
