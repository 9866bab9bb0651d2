import type { CodeBase, Place } from "./code-base";
import { type Definition, definitionOf } from "./definitions";
import { Key } from "./keys";
import { Head, holdsValue, isCallable, type StoredCall } from "./outline";
import { nearestFirst } from "./paths";
import { declares } from "./resolve/bodies";
import { siteAt } from "./resolve/evaluate";
import { overrides } from "./resolve/inheritance";
import { Score } from "./resolve/rank";
import { resolveCall } from "./resolve/resolve";
import { Search } from "./resolve/search";
import { type Entry, mainNameOf, type SourceFile } from "./resolve/source-file";
import { enclosing, type Match } from "./resolve/values";

/** How many files each round loads, nearest first. A round follows only while too few sure calls are found. */
const ROUNDS = [4, 12, 32, 64, 128];
const CALLS_AT_ONCE = 200;
const MOST_CALLS = 4_000;
/** A guess among more definitions than this counts only for the likeliest. */
const FEW = 3;

export type Caller = Place & {
  isGuess: boolean;
  /** The named function that holds the call. */
  within: Definition | null;
};

/** The calls of the function, macro or type whose name is on a line, sure ones first and then nearest first. */
export async function findCallers(
  base: CodeBase,
  { path, line }: { path: string; line: number },
  limit: number,
): Promise<{ calls: Caller[]; isComplete: boolean }> {
  const search = new Search(base);
  const onLine = (await search.file(path))?.onLine(line).filter(({ kind }) => kind !== "import") ?? [];
  const target =
    onLine.find(({ kind }) => isCallable(kind)) ?? onLine.find(({ kind }) => !holdsValue(kind)) ?? onLine[0];
  if (!target) return { calls: [], isComplete: true };

  const names = namesOf(target);
  const paths = await pathsCalling(target, names, search);
  const calls: Caller[] = [];
  let [searched, tried, isCut] = [0, 0, false];
  const hasEnough = () => tried >= MOST_CALLS || calls.filter(({ isGuess }) => !isGuess).length > limit;
  for (const size of ROUNDS) {
    if (searched >= paths.length || hasEnough()) break;
    const files = await search.files(paths.slice(searched, searched + size));
    searched += size;
    const waiting = files.flatMap((file) => file.callsOf(names).map((call) => ({ file, call })));
    while (waiting.length > 0 && !hasEnough()) {
      const batch = waiting.splice(0, CALLS_AT_ONCE);
      tried += batch.length;
      const found = await Promise.all(batch.map(({ file, call }) => callerAt(file, call, target, search)));
      calls.push(...found.filter((caller) => caller !== null));
    }
    isCut = waiting.length > 0;
  }
  return {
    calls: calls.sort((a, b) => Number(a.isGuess) - Number(b.isGuess)).slice(0, limit),
    isComplete: search.isComplete && !isCut && searched >= paths.length && calls.length <= limit,
  };
}

const isConstructor = ({ name, owner, file }: Entry) =>
  owner !== "" && (name === file.facts.constructorName || name === owner);

const aliasesOf = ({ file, name, index }: Entry) =>
  file.where((stored) => stored[9] === name || stored[9] === Head.entry + index);

/** The names by which a definition may be called. */
function namesOf(target: Entry): string[] {
  const { name, file, owner, parent } = target;
  const isMain =
    file.facts.exports && file.outline.main && (!parent || isConstructor(target) || target.isLocal);
  const renames = aliasesOf(target).map((alias) => alias.name);
  const ofType = isConstructor(target)
    ? [owner, ...(file.facts.supers ?? []), ...(file.facts.selves ?? [])]
    : [];
  return [...new Set([name, ...renames, ...ofType, ...(isMain ? [mainNameOf(file.path)] : [])])];
}

async function pathsCalling(target: Entry, names: string[], search: Search): Promise<string[]> {
  const { file, isLocal, isPrivate, index } = target;
  // A module that is wrapped in a function exports some of its local names.
  const isExported = aliasesOf(target).length > 0 || file.outline.main === Head.entry + index;
  if ((isLocal && !isExported) || (isPrivate && !file.facts.isHeader && !file.facts.hasOpenTypes))
    return [file.path];
  const lists = await Promise.all(names.map((name) => search.pathsWith(Key.calls(name), file.facts)));
  return nearestFirst(file.path, [...new Set(lists.flat())]);
}

async function callerAt(
  file: SourceFile,
  call: StoredCall,
  target: Entry,
  search: Search,
): Promise<Caller | null> {
  const matches = await resolveCall(search, file, call);
  const certainty = await certaintyOf(target, matches, search);
  if (!certainty) return null;
  const [, line, column, within] = call;
  const holder = enclosing(file.entry(within)).find(({ kind }) => isCallable(kind));
  return {
    path: file.path,
    line,
    column,
    isGuess: certainty === "guess",
    within: holder ? definitionOf(holder) : null,
  };
}

/** Whether a call with these meanings can be one of the target. */
async function certaintyOf(
  target: Entry,
  matches: Match[],
  search: Search,
): Promise<"sure" | "guess" | null> {
  const [best] = matches;
  if (!best) return null;
  const isCalledByType = target.name === target.file.facts.constructorName;
  const match = matches.find(
    ({ entry }) =>
      entry === target ||
      declares(target, entry) ||
      (isCalledByType && entry.name === target.owner && entry.file === target.file),
  );
  if (!match) {
    const mayBeOverridden = !best.isGuess && best.entry.name === target.name && !isConstructor(target);
    return mayBeOverridden && (await overrides(target, best.entry, siteAt(search, target.file, null)))
      ? "guess"
      : null;
  }
  const isTied = (other: Match) => best.score - other.score < Score.tie;
  // A type is called whichever of its constructors runs.
  if (isTied(match) || best.entry.owner === target.name) {
    const hasRival =
      target.file.facts.hasOverloads &&
      !target.file.facts.isHeader &&
      matches.filter((other) => isTied(other) && !other.isGuess).length > 1;
    return match.isGuess || hasRival ? "guess" : "sure";
  }
  return best.isGuess &&
    best.score - match.score < (matches.length <= FEW ? Score.likeReceiver : Score.nearest)
    ? "guess"
    : null;
}
