import type { Facts } from "@/lib/code/facts/facts";
import { type Chain, Flag, Head, holdsValue, isCallable, isName, NONE, Step } from "@/lib/code/outline";
import type { Captures, Declared, Range } from "./captures";
import { type Expression, Expressions } from "./expressions";
import { Lines } from "./lines";
import { nearest, type Scope, Scopes } from "./scopes";
import { typeSteps } from "./types";

const LONGEST_CHAIN = 160;
const DEEPEST_VALUE = 30;
const EXPORTS = /^(?:module\.)?exports$|^window$|^globalThis$/;
const EMPTY_VALUE = /^(?:null|nil|None|undefined|nullptr|NULL|true|false|True|False)$/;

/** All that one file's text says about its names, with no look at any other file. */
export class ParsedFile {
  readonly text: string;
  readonly facts: Facts;
  readonly lines: Lines;
  readonly scopes: Scopes;
  readonly expressions: Expressions;
  /** The declarations that go in the outline, which leaves out local variables, with their indexes there. */
  readonly entries = new Map<Declared, number>();
  readonly #owners = new Map<Declared, string>();
  readonly #values = new Map<Declared, Chain>();
  readonly #types = new Map<string, string[] | null>();
  readonly #returns = new Map<Scope | null, Range[]>();
  #depth = 0;

  constructor(readonly captures: Captures) {
    this.text = captures.text;
    this.facts = captures.facts;
    this.lines = new Lines(this.text);
    this.scopes = new Scopes(captures);
    this.expressions = new Expressions(captures);
    for (const range of captures.returns) {
      const scope = this.scopes.at(range.from).function;
      const earlier = this.#returns.get(scope);
      if (earlier) earlier.push(range);
      else this.#returns.set(scope, [range]);
    }
    const outer = new Set(
      captures.outer.map((name) => `${this.scopes.at(name.from).from} ${this.textOf(name)}`),
    );
    for (const mixin of captures.mixins)
      nearest(this.scopes.at(mixin.from), ({ kind }) => kind === "members")?.definition?.bases.push(mixin);
    const fields = captures.promoted.map(
      (parameter): Declared => ({ ...parameter, kind: "field", name: parameter.name.replace(/^\$/, "") }),
    );
    for (const declared of [...captures.declared.values(), ...fields].sort((a, b) => a.from - b.from)) {
      const isOuter = outer.size > 0 && outer.has(`${this.scopes.homeOf(declared).from} ${declared.name}`);
      if (isOuter || !this.#place(declared)) captures.declared.delete(declared.from);
    }
  }

  textOf({ from, to }: Range): string {
    return this.text.slice(from, to);
  }

  ownerOf(declared: Declared): string {
    return this.#owners.get(declared) ?? "";
  }

  /** The index of the innermost entry around a scope. */
  entryAround(start: Scope | null): number {
    const definition = nearest(
      start,
      (scope) => scope.definition && this.entries.has(scope.definition),
    )?.definition;
    return (definition && this.entries.get(definition)) ?? NONE;
  }

  /** The chain of the name that starts at an offset. */
  chainAt(name: string, from: number): Chain {
    const receiver = this.expressions.before(from);
    return receiver ? `${this.#bind(receiver)}.${name}` : this.#bind({ steps: [name], from });
  }

  chainEndingAt(end: number): Chain {
    return this.#bind(this.expressions.endingAt(end));
  }

  /** The chain of a value of the type that is written in a range, or "". */
  chainOfType(range: Range): Chain {
    const written = this.textOf(range);
    const steps = this.#types.get(written) ?? typeSteps(written, this.facts);
    this.#types.set(written, steps);
    return steps ? this.#bind({ steps, from: range.from }, true) : "";
  }

  /** What a declaration holds or returns, or "". */
  valueOf(declared: Declared): Chain {
    let value = this.#values.get(declared);
    if (value !== undefined || this.#depth > DEEPEST_VALUE) return value ?? "";
    // It may be defined in terms of itself.
    this.#values.set(declared, "");
    this.#depth++;
    value =
      declared.imported ?? ((declared.type && this.chainOfType(declared.type)) || this.#inferred(declared));
    this.#depth--;
    if (value.length > LONGEST_CHAIN || EMPTY_VALUE.test(value) || value === Head.unknown) value = "";
    this.#values.set(declared, value);
    return value;
  }

  #inferred(declared: Declared): Chain {
    if (!isCallable(declared.kind))
      return declared.value
        ? [this.chainEndingAt(declared.value.end), ...declared.value.steps].join(".")
        : "";
    for (const { to } of this.#returns.get(this.scopes.insideOf(declared) ?? null) ?? []) {
      const chain = this.chainEndingAt(to);
      if (!chain.startsWith(Head.unknown) && !EMPTY_VALUE.test(chain)) return chain;
    }
    return "";
  }

  /** Settles whose member a declaration is, and who can see it. False if it turns out to declare nothing. */
  #place(declared: Declared): boolean {
    const home = this.scopes.homeOf(declared);
    const receiver = declared.kind === "import" ? null : this.expressions.before(declared.from);
    const path = receiver?.steps.filter((step) => step !== "prototype") ?? [];
    // `module.exports = function () {}` is the file's main export, and `module.exports = {}` holds its names.
    if (declared.name === "exports" && path.join() === "module" && !isCallable(declared.kind)) return false;
    // Only an object that has a name gives its keys a definition.
    if (declared.kind === "field" && !receiver && home.kind === "members" && !home.definition) return false;
    let owner = home.kind === "members" ? this.#nameOfMembers(home) : "";
    if (declared.owner)
      owner =
        typeSteps(this.textOf(declared.owner), this.facts)?.findLast(isName) ??
        this.textOf(declared.owner).replace(/\W/g, "");
    else if (!receiver || declared.kind === "extension") this.scopes.bind(declared);
    else if (path.length === 1 && this.facts.selves?.has(path[0] ?? ""))
      owner = this.#selfAt(declared.from).name;
    else if (EXPORTS.test(path.join("."))) owner = "";
    else if (holdsValue(declared.kind) && home.function) return false;
    else owner = path.findLast(isName) ?? "";

    const isMember =
      home.kind === "members" && !receiver ? home.definition?.kind !== "namespace" : owner !== "";
    if (isMember && declared.kind === "function") declared.kind = "method";
    if (isMember && declared.kind === "variable") declared.kind = "field";
    if (EXPORTS.test(path.join(".")) || (home.definition?.name === "exports" && home.kind === "members"))
      declared.kind = isCallable(declared.kind) ? "function" : "variable";
    if (owner) this.#owners.set(declared, owner);
    const isVariable = (holdsValue(declared.kind) && !declared.body) || declared.kind === "import";
    if (!(declared.flags & Flag.local && isVariable) && declared.kind !== "parameter")
      this.entries.set(declared, this.entries.size);
    return true;
  }

  #nameOfMembers({ definition }: Scope): string {
    if (!definition || definition.name === "exports") return "";
    return definition.name === "prototype" ? this.ownerOf(definition) : definition.name;
  }

  /** The type that `this` means at an offset. */
  #selfAt(offset: number): { name: string; chain: Chain } {
    let outermost: Declared | null = null;
    for (let scope: Scope | null = this.scopes.at(offset); scope; scope = scope.parent) {
      const { definition, kind } = scope;
      if (kind === "members" && definition?.kind !== "namespace") {
        const name = this.#nameOfMembers(scope);
        const isWhole = definition?.name === name && definition.kind !== "extension";
        return { name, chain: isWhole ? this.#entryChain(definition) : name || Head.unknown };
      }
      if (kind !== "function" || !definition) continue;
      const owner = this.ownerOf(definition);
      if (owner && scope.parent?.kind !== "members") return { name: owner, chain: owner };
      if (/^[A-Z]/.test(definition.name)) outermost = definition;
    }
    // A function that is used as a constructor.
    return outermost
      ? { name: outermost.name, chain: this.#entryChain(outermost) }
      : { name: "", chain: Head.unknown };
  }

  #entryChain(declared: Declared): Chain {
    const index = this.entries.get(declared);
    return index === undefined ? Head.unknown + declared.name : Head.entry + index;
  }

  /** Replaces an expression's first name, if the file alone settles what it means. */
  #bind({ steps, from }: Expression, isType = false): Chain {
    const name = steps[0] as string;
    const head = isName(name) ? this.#meaningOf(name, from, isType) : name;
    return steps.length === 1 ? head : `${head}.${steps.slice(1).join(".")}`;
  }

  #meaningOf(name: string, offset: number, isType: boolean): Chain {
    const local = this.scopes.local(name, offset);
    if (this.facts.selves?.has(name) && local?.kind !== "variable") {
      const { chain } = this.#selfAt(offset);
      if (chain !== Head.unknown) return `${chain}.${Step.instance}`;
      if (!local) return chain;
    }
    if (!local) return this.facts.supers?.has(name) ? `${this.#selfAt(offset).chain}.${Step.base}` : name;
    if (isType && holdsValue(local.kind)) return name;
    if (this.entries.has(local)) return this.#entryChain(this.scopes.insideOf(local)?.definition ?? local);
    const value = this.valueOf(local);
    return value === "" || /^\?\w*$/.test(value) ? Head.unknown + name : value;
  }
}
