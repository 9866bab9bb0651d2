// `a.b(c)[d].e` reads the same in every language. Reading it backwards from its end costs far less than asking the
// tree for each part, and works in a macro's body too.
import { isWordCode } from "@/lib/code/keys";
import { Head, Step } from "@/lib/code/outline";
import type { Captures } from "./captures";
import type { Called } from "./model";
import { otherBracket } from "./raw-text";
import { typeSteps } from "./types";

const MOST_STEPS = 12;

/** The first step is a mark, or a name at the offset `from` that has not been looked up. */
export type Expression = { steps: string[]; from: number };

function startingWith(backwards: string[], head: string, from: number): Expression {
  backwards.push(head);
  return { steps: backwards.reverse(), from };
}

export class Expressions {
  readonly #captures: Captures;
  readonly #text: string;
  readonly #commentStarts = new Map<number, number>();
  readonly #callsByEnd = new Map<number, Called>();

  constructor(captures: Captures) {
    this.#captures = captures;
    this.#text = captures.text;
    for (const { from, to } of captures.comments) this.#commentStarts.set(to, from);
    for (const call of captures.calls.values())
      if (call.arguments) this.#callsByEnd.set(call.arguments.to, call);
  }

  isMember(nameStart: number): boolean {
    return this.#separatorBefore(nameStart) >= 0;
  }

  /** What a name is a member of. Null for a bare name. */
  before(nameStart: number): Expression | null {
    const end = this.#separatorBefore(nameStart);
    if (end < 0) return null;
    return this.#isGlobal(end) ? { steps: [Head.global], from: end } : this.endingAt(end);
  }

  endingAt(end: number): Expression {
    const text = this.#text;
    const steps: string[] = [];
    let at = end;
    for (let turn = 0; turn < MOST_STEPS; turn++) {
      at = this.#skipBlank(at);
      const module = this.#captures.loads.get(at);
      if (module !== undefined) return startingWith(steps, Head.module + module, at);
      const type = this.#captures.typed.get(at);
      const typed = type && typeSteps(text.slice(type.from, type.to), this.#captures.facts);
      if (type) return { steps: [...(typed ?? [Head.unknown]), ...steps.reverse()], from: type.from };
      const call = this.#callsByEnd.get(at);
      if (call) steps.push(call.step);
      const from = call?.from ?? this.#wordStart(at);
      const last = text[at - 1] ?? "";

      if (from < at) {
        const word = call?.name ?? text.slice(from, at);
        if (/^\d/.test(word))
          return startingWith(steps, this.#separatorBefore(from) < 0 ? Head.literal : Head.unknown, at);
        at = this.#separatorBefore(from);
        if (at < 0) return startingWith(steps, word, from);
        steps.push(word);
        if (this.#isGlobal(at)) return startingWith(steps, Head.global, at);
      } else if (last === "!" || last === "?") at--;
      else if (last === ")" || last === "]" || last === ">") {
        const open = otherBracket(text, at - 1);
        if (open < 0) break;
        const isSuffix = this.#wordStart(open) < open || /[)\]]/.test(text[open - 1] ?? "");
        if (last === ">") at = text[open - 1] === ":" ? open - 2 : open;
        else if (isSuffix) {
          steps.push(last === ")" ? Step.call : Step.element);
          at = open;
        } else if (last === "]") return startingWith(steps, Head.literal, at);
        // In parentheses, a cast or a dereference mostly ends with what matters.
        else at--;
      } else return startingWith(steps, /["'`/]/.test(last) ? Head.literal : Head.unknown, at);
    }
    return startingWith(steps, Head.unknown, at);
  }

  #isGlobal(separator: number): boolean {
    return this.#text[separator] === ":" && /^[^\w>)\]]?$/.test(this.#text.charAt(separator - 1));
  }

  /** Where the separator before a name starts, or -1. */
  #separatorBefore(nameStart: number): number {
    const end = this.#skipBlank(nameStart);
    for (const separator of this.#captures.facts.separators) {
      const start = end - separator.length;
      // Two dots make a range, and three a spread.
      if (start >= 0 && this.#text.startsWith(separator, start))
        return this.#text[start - 1] === "." ? -1 : start;
    }
    return -1;
  }

  #skipBlank(end: number): number {
    let at = end;
    while (at > 0) {
      const comment = this.#commentStarts.get(at);
      if (comment !== undefined) at = comment;
      else if (this.#text.charCodeAt(at - 1) <= 32) at--;
      else break;
    }
    return at;
  }

  #wordStart(end: number): number {
    let at = end;
    while (isWordCode(this.#text.charCodeAt(at - 1))) at--;
    const { sigils } = this.#captures.facts;
    while (sigils && at > 0 && at < end && sigils.includes(this.#text.charAt(at - 1))) at--;
    return at;
  }
}
