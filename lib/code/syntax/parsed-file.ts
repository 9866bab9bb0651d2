import type { Facts } from "@/lib/code/facts/facts";
import { type Chain, Head, holdsValue, isCallable, isName, NONE, Step } from "@/lib/code/outline";
import type { Captures } from "./captures";
import { placeDeclarations } from "./declarations";
import { Expressions } from "./expressions";
import { Lines } from "./lines";
import { nameLiterals } from "./literals";
import type { Declared, Range, Scope } from "./model";
import { Scopes } from "./scopes";
import { selfAt } from "./self";
import { typeSteps } from "./types";

const LONGEST_CHAIN = 160;
const DEEPEST_VALUE = 30;
const SAYS_NOTHING = /^(?:\?|null|nil|None|undefined|nullptr|NULL)$/;

/** All that one file's text says about its names, with no look at any other file. */
export class ParsedFile {
  readonly text: string;
  readonly facts: Facts;
  readonly lines: Lines;
  readonly scopes: Scopes;
  readonly expressions: Expressions;
  /** The declarations that go in the outline. */
  readonly entries: Declared[];
  #depth = 0;

  constructor(readonly captures: Captures) {
    this.text = captures.text;
    this.facts = captures.facts;
    this.lines = new Lines(this.text);
    nameLiterals(captures);
    this.scopes = new Scopes(captures);
    this.expressions = new Expressions(captures);
    this.entries = placeDeclarations(this);
  }

  textOf({ from, to }: Range): string {
    return this.text.slice(from, to);
  }

  /** The index of the innermost entry around a scope. */
  entryAround(start: Scope | null): number {
    for (let scope = start; scope; scope = scope.parent)
      if (scope.definition && scope.definition.index !== NONE) return scope.definition.index;
    return NONE;
  }

  /** The chain of the name that starts at an offset. */
  chainAt(name: string, from: number, isType = false): Chain {
    const receiver = this.expressions.before(from);
    receiver?.steps.push(name);
    return receiver ? this.#bind(receiver) : this.#meaningOf(name, from, isType);
  }

  chainEndingAt(end: number): Chain {
    return this.#bind(this.expressions.endingAt(end));
  }

  /** The chain of a value of the type that is written in a range, or "". */
  chainOfType(range: Range): Chain {
    const steps = typeSteps(this.textOf(range), this.facts);
    return steps ? this.#bind({ steps, from: range.from }, true) : "";
  }

  /** What a declaration holds or returns, or "". */
  chainOf(declared: Declared): Chain {
    if (declared.chain !== null || this.#depth > DEEPEST_VALUE) return declared.chain ?? "";
    // It may be defined in terms of itself.
    declared.chain = "";
    this.#depth++;
    const chain = (declared.type && this.chainOfType(declared.type)) || this.#inferred(declared);
    this.#depth--;
    declared.chain = chain.length > LONGEST_CHAIN || SAYS_NOTHING.test(chain) ? "" : chain;
    return declared.chain;
  }

  #inferred({ kind, value, inside }: Declared): Chain {
    if (!isCallable(kind))
      return value ? this.chainEndingAt(value.to) + (value.step && `.${value.step}`) : "";
    for (const end of inside?.returns ?? []) {
      const chain = this.chainEndingAt(end);
      if (!chain.startsWith(Head.unknown) && !SAYS_NOTHING.test(chain)) return chain;
    }
    return "";
  }

  /** Replaces an expression's first name, if the file alone settles what it means. */
  #bind({ steps, from }: { steps: readonly string[]; from: number }, isType = false): Chain {
    const first = steps[0] as string;
    let chain = isName(first) ? this.#meaningOf(first, from, isType) : first;
    const isComputed = chain !== first && (chain.endsWith(Step.call) || chain.endsWith(Step.element));
    if (isComputed && isName(steps[1] ?? Step.call)) chain += `.${Head.unknown}${first}`;
    for (let index = 1; index < steps.length; index++) {
      // What a file exports is among its own names.
      const isOwn = index < 3 && this.facts.exports?.has(chain) && isName(steps[index] as string);
      chain = isOwn ? (steps[index] as string) : `${chain}.${steps[index]}`;
    }
    return chain;
  }

  #meaningOf(name: string, offset: number, isType: boolean): Chain {
    const local = this.scopes.local(name, offset);
    const isSelf = this.facts.selves?.has(name) && local?.kind !== "variable";
    if (isSelf || (!local && this.facts.supers?.has(name))) {
      const self = selfAt(offset, this);
      const type = self.definition ? entryChain(self.definition) : self.name;
      if (type) return isSelf && self.isStatic ? type : `${type}.${isSelf ? Step.instance : Step.base}`;
      if (!local) return this.facts.modules.isRoot?.(name) ? name : Head.unknown;
    }
    if (!local || (isType && holdsValue(local.kind))) return name;
    if (local.index !== NONE) return entryChain(local.inside?.definition ?? local);
    const chain = this.chainOf(local);
    return chain === "" || (chain.startsWith(Head.unknown) && !chain.includes("."))
      ? Head.unknown + name
      : chain;
  }
}

const entryChain = ({ index, name }: Declared): Chain =>
  index === NONE ? Head.unknown + name : Head.entry + index;
