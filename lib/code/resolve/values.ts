import { type Chain, NONE } from "@/lib/code/outline";
import type { Search } from "./search";
import type { Entry, SourceFile } from "./source-file";

/** Of the definitions that a name may mean, a higher score is likelier. */
export type Match = { entry: Entry; score: number; isGuess: boolean };

export type Defined = { is: "defined"; matches: [Match, ...Match[]]; isInstance: boolean };

export type Module = { is: "module"; name: string; from: SourceFile };

/** The hint is the name that it goes by. A foreign value came out of outside code. */
export type Unknown = { is: "unknown"; hint: string; isForeign: boolean };

/** What a chain leads to. */
export type Value =
  | Defined
  | Module
  | Unknown
  | { is: "collection"; element: Value }
  /** A method of the standard library that is known to give this value. */
  | { is: "result"; value: Value }
  /** A name from outside the code, or a value of the type with that name. */
  | { is: "outside"; name: string };

/** What the place of a name says about it. */
export type Usage = { role: "call" | "new" | "type" | "any"; arity: number };

export const wantsType = ({ role }: Usage): boolean => role === "type" || role === "new";

export const AS_ANY: Usage = { role: "any", arity: NONE };
export const AS_TYPE: Usage = { role: "type", arity: NONE };

/** Where a chain is written. */
export type Site = {
  search: Search;
  file: SourceFile;
  within: Entry | null;
  /** Shared by all the work for one name, so that definitions which go in circles end. */
  fuel: { left: number };
  /** Each part of following a chain may need to follow another. */
  evaluate(chain: Chain, site: Site, usage?: Usage): Promise<Value>;
};

export const siteOf = (entry: Entry, site: Site): Site => ({ ...site, file: entry.file, within: entry });

export const outside = (name = ""): Value => ({ is: "outside", name });

export const unknown = (hint = "", isForeign = false): Unknown => ({ is: "unknown", hint, isForeign });

export const bestFirst = (matches: Match[]): Match[] => matches.toSorted((a, b) => b.score - a.score);

export function defined(matches: Match[]): Defined | null {
  const [first, ...rest] = bestFirst(matches);
  return first ? { is: "defined", matches: [first, ...rest], isInstance: false } : null;
}

export const entryOf = (value: Value | undefined): Entry | null =>
  value?.is === "defined" ? value.matches[0].entry : null;

export const sure = (entry: Entry): Match => ({ entry, score: 0, isGuess: false });

export const guessed = (match: Match): Match => ({ ...match, isGuess: true });

export function distinct(matches: Match[]): Match[] {
  const seen = new Set<Entry>();
  return matches.filter(({ entry }) => !seen.has(entry) && seen.add(entry));
}

export function enclosing(start: Entry | null): Entry[] {
  const entries: Entry[] = [];
  for (let entry = start; entry && !entries.includes(entry); entry = entry.parent) entries.push(entry);
  return entries;
}
