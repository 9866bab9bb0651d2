import { codeConflicts, type Traits } from "./traits";

/** Votes count for the later result only if the match is sure. */
export type Match<Earlier = Traits> = { earlier: Earlier; isSure: boolean };

/** The pairs that have been made so far, one to one. */
export class Pairing {
  /** By the later result. */
  readonly matches = new Map<Traits, Match>();
  readonly #taken = new Set<Traits>();

  readonly isFree = (result: Traits): boolean => !this.#taken.has(result) && !this.matches.has(result);

  /** Does nothing if either has a partner. */
  pair(earlier: Traits, later: Traits, isSure: boolean): void {
    if (!this.isFree(earlier) || !this.isFree(later)) return;
    this.#taken.add(earlier);
    this.matches.set(later, { earlier, isSure: isSure && !codeConflicts(earlier, later) });
  }
}
