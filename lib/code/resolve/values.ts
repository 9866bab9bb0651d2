import type { Search } from "./search";
import type { Entry, SourceFile } from "./source-file";

/** Of the definitions that a name may mean, a higher score is likelier. */
export type Match = { entry: Entry; score: number; isGuess: boolean };

export type Module = { is: "module"; name: string; from: SourceFile };

/** What a chain leads to. */
export type Value =
  | { is: "defined"; matches: [Match, ...Match[]] }
  | Module
  | { is: "collection"; element: Value }
  /** A method of the standard library that is known to give this value. */
  | { is: "result"; value: Value }
  /** Its type is from outside the code. */
  | { is: "outside" }
  /** The hint is the name that it goes by. A foreign value came out of outside code. */
  | { is: "unknown"; hint: string; isForeign: boolean };

/** Where a chain is written. */
export type Site = {
  search: Search;
  file: SourceFile;
  within: Entry | null;
  /** Shared by all the work for one name, so that definitions which go in circles end. */
  fuel: { left: number };
};

/** What the place of a name says about it. */
export type Usage = { role: "call" | "type" | "any"; arity: number };

export const OUTSIDE: Value = { is: "outside" };

export const unknown = (hint = "", isForeign = false): Value => ({ is: "unknown", hint, isForeign });

export function defined(matches: Match[]): Value | null {
  const [first, ...rest] = matches.toSorted((a, b) => b.score - a.score);
  return first ? { is: "defined", matches: [first, ...rest] } : null;
}

export const sure = (entry: Entry): Match => ({ entry, score: 0, isGuess: false });

export const guessed = (match: Match): Match => ({ ...match, isGuess: true });

export const siteOf = (entry: Entry, { search, fuel }: Site): Site => ({
  search,
  fuel,
  file: entry.file,
  within: entry,
});

export function enclosing(start: Entry | null): Entry[] {
  const entries: Entry[] = [];
  for (let entry = start; entry && !entries.includes(entry); entry = entry.parent) entries.push(entry);
  return entries;
}
