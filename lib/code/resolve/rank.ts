// How likely each of several definitions of one name is. docs/languages.md gives the order in words.
import { holdsValue, isCallable, NONE } from "@/lib/code/outline";
import { distance, liesAt, stemOf } from "@/lib/code/paths";
import { takes } from "@/lib/code/syntax/types";
import { isTestPath } from "@/lib/code/test-paths";
import type { Entry } from "./source-file";
import { enclosing, type Match, type Site, type Usage } from "./values";

export const Score = {
  role: 40,
  arity: 20,
  receiver: 16,
  likeReceiver: 10,
  body: 9,
  file: 8,
  linked: 6,
  /** A type's own method is called on the type, and an instance's on an instance. */
  side: 2,
  argument: 2,
  nearest: 1,
  strayTest: -5,
  /** A method that calls its own name on another value is more often a wrapper than recursive. */
  itself: -8,
  /** From outside, a type within a type is rarely named without it. */
  nested: -7,
  /** Scores that differ by less than this are alternatives, which a build chooses between. */
  tie: 0.02,
  unlikely: -0.01,
};
const FARTHEST = 16;

function suitsRole({ kind }: Entry, { role }: Usage): boolean {
  if (role === "new") return kind === "type" || kind === "function";
  return role === "any" || (role === "type" ? kind === "type" : !holdsValue(kind));
}

const suitsArity = ({ kind, details }: Entry, { arity }: Usage) =>
  arity === NONE || !isCallable(kind) || takes(details, arity);

export const suits = (entry: Entry, usage: Usage): boolean =>
  suitsRole(entry, usage) && suitsArity(entry, usage);

/** How well a definition suits the way that its name is used. */
function fit(entry: Entry, usage: Usage): number {
  return (
    (suitsRole(entry, usage) ? Score.role : 0) +
    (suitsArity(entry, usage) ? Score.arity : 0) +
    (entry.isBodiless ? 0 : Score.body) +
    (entry.isUnlikely ? Score.unlikely : 0)
  );
}

export const fitting = (entries: Entry[], usage: Usage): Match[] =>
  entries.map((entry) => ({ entry, score: fit(entry, usage), isGuess: false }));

/** Whether the site's file is a definition's own, or imports its file, its header, its type or its namespace. */
export function isLinked({ file, owner }: Entry, { search, file: from, within }: Site): boolean {
  const { modules } = from.outline;
  if (
    file === from ||
    from.included.has(file) ||
    (owner && (from.named(owner).length > 0 || modules.includes(owner)))
  )
    return true;
  // Code in a namespace also sees those around it.
  const isAround = (name: string) => name === owner || name.startsWith(`${owner}.`);
  if (owner && enclosing(within).some((entry) => isAround(entry.name) || entry.owner === owner)) return true;
  return search.memo(`linked ${from.path} ${file.path}`, () => {
    const places = search.memo(`places ${from.path}`, () =>
      modules.flatMap((module) => from.facts.modules.places(module, from.path, null)),
    );
    const stem = from.facts.isHeader && stemOf(file.path);
    return (
      places.some((place) => liesAt(place, file.path)) ||
      modules.some((module) => stem && module.includes(stem) && stemOf(module) === stem)
    );
  });
}

function nearness(entry: Entry, site: Site): number {
  const [from, to] = [site.file.path, entry.file.path];
  if (from === to) return Score.file;
  const isStrayTest =
    site.search.memo(`test ${to}`, () => isTestPath(to)) &&
    !site.search.memo(`test ${from}`, () => isTestPath(from));
  const closeness = Score.nearest * (1 - Math.min(distance(from, to), FARTHEST) / FARTHEST);
  return (isLinked(entry, site) ? Score.linked : 0) + (isStrayTest ? Score.strayTest : 0) + closeness;
}

export const near = (entries: Entry[], usage: Usage, site: Site): Match[] =>
  entries.map((entry) => ({ entry, score: fit(entry, usage) + nearness(entry, site), isGuess: false }));

/** For a name that any file could define. It is sure if the site imports it, or if no other file has it. */
export function fromAnywhere(entries: Entry[], usage: Usage, site: Site): Match[] {
  const files = new Set(entries.filter((entry) => !entry.isBodiless).map((entry) => entry.file));
  return near(entries, usage, site).map(({ entry, score }) => ({
    entry,
    score:
      score +
      (entry.kind === "type" && entry.parent?.kind === "type" && entry.file.facts.hasOverloads
        ? Score.nested
        : 0),
    isGuess: files.size > 1 && !isLinked(entry, site),
  }));
}
