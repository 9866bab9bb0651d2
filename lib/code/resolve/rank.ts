// How likely each of several definitions of one name is. docs/languages.md gives the order in words.
import { holdsValue, isCallable, NONE } from "@/lib/code/outline";
import { distance, liesAt, stemOf } from "@/lib/code/paths";
import { takes } from "@/lib/code/syntax/types";
import { type Entry, isTopLevel } from "./source-file";
import { enclosing, type Match, type Site, type Usage } from "./values";

const Score = { role: 40, arity: 20, receiver: 16, likeReceiver: 10, body: 9, file: 8, linked: 6, test: -5 };
const FARTHEST = 16;
const TEST_PATH = /(?:^|[/_.])(?:tests?|specs?|mocks?|fakes?|examples?|testing|testdata)[/_.]|Tests?\.\w+$/;

/** How well a definition suits the way that its name is used. */
export function fit(entry: Entry, { role, arity }: Usage): number {
  const isFunction = isCallable(entry.kind);
  const suitsRole = role === "any" || (role === "type" ? entry.kind === "type" : !holdsValue(entry.kind));
  const suitsArity = arity === NONE || !isFunction || takes(entry.details, arity);
  return (suitsRole ? Score.role : 0) + (suitsArity ? Score.arity : 0) + (entry.isBodiless ? 0 : Score.body);
}

export const suits = (entry: Entry, usage: Usage): boolean =>
  fit(entry, usage) === Score.role + Score.arity + Score.body;

export const fitting = (entries: Entry[], usage: Usage): Match[] =>
  entries.map((entry) => ({ entry, score: fit(entry, usage), isGuess: false }));

/** Whether the site's file imports a definition's file, its header, its type or its namespace. */
function isLinked({ file, owner }: Entry, { search, file: from, within }: Site): boolean {
  const { modules } = from.outline;
  if (owner && (from.named(owner).length > 0 || modules.includes(owner))) return true;
  if (owner && enclosing(within).some((entry) => entry.name === owner || entry.owner === owner)) return true;
  const places = search.memo(`places ${from.path}`, () =>
    modules.flatMap((module) => from.facts.modules.places(module, from.path, null)),
  );
  return search.memo(
    `linked ${from.path} ${file.path}`,
    () =>
      places.some((place) => liesAt(place, file.path)) ||
      (from.facts.isHeader !== undefined && modules.some((module) => stemOf(module) === stemOf(file.path))),
  );
}

function nearness(entry: Entry, site: Site): number {
  const [from, to] = [site.file.path, entry.file.path];
  if (from === to) return Score.file;
  const isStrayTest = TEST_PATH.test(to) && !TEST_PATH.test(from);
  const closeness = 1 - Math.min(distance(from, to), FARTHEST) / FARTHEST;
  return (isLinked(entry, site) ? Score.linked : 0) + (isStrayTest ? Score.test : 0) + closeness;
}

export const near = (entries: Entry[], usage: Usage, site: Site): Match[] =>
  entries.map((entry) => ({ entry, score: fit(entry, usage) + nearness(entry, site), isGuess: false }));

/** For a name that any file could define. It is sure if the site imports it, or if no other file has it. */
export function fromAnywhere(entries: Entry[], usage: Usage, site: Site): Match[] {
  const files = new Set(entries.filter((entry) => !entry.isBodiless).map((entry) => entry.file));
  return near(entries, usage, site).map((match) => ({
    ...match,
    isGuess: files.size > 1 && match.entry.file !== site.file && !isLinked(match.entry, site),
  }));
}

const plain = (name: string) => name.replace(/^(?:m_|[_$@#]+)|_|\d+$/g, "").toLowerCase();

function likeness(hint: string, entry: Entry): number {
  const [receiver, owner] = [plain(hint), plain(entry.owner || stemOf(entry.file.path))];
  if (receiver.length < 3 || owner.length < 3) return 0;
  if (receiver === owner) return Score.receiver;
  return receiver.endsWith(owner) || owner.endsWith(receiver) || owner.startsWith(receiver)
    ? Score.likeReceiver
    : 0;
}

/** A name of several words is unlikely to be shared by chance. */
const isDistinctive = (name: string) => /[a-z\d][A-Z]|[a-z\d]_[a-z]|^_/.test(name);

/** The members that a name may mean on a receiver whose type is not known. */
export async function guessMembers(
  name: string,
  { hint, isForeign }: { hint: string; isForeign: boolean },
  usage: Usage,
  site: Site,
): Promise<Match[]> {
  const { facts } = site.file;
  const isCommon = facts.commonMethods.has(name);
  if (isForeign && (isCommon || !isDistinctive(name))) return [];
  const candidates = (await site.search.named(name, site.file)).filter((entry) => {
    if (entry.isLocal || entry.kind === "import" || entry.kind === "extension") return false;
    // A module can be passed around like any object.
    if (isTopLevel(entry))
      return facts.reach === "scripts" || facts.reach === "file"
        ? likeness(hint, entry) > 0 || (facts.reach === "scripts" && !isCommon && isDistinctive(name))
        : false;
    return !isCommon || likeness(hint, entry) > 0;
  });
  return near(candidates, usage, site).map(({ entry, score }) => ({
    entry,
    score: score + likeness(hint, entry),
    isGuess: true,
  }));
}
