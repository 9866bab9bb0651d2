import {
  type Chain,
  Head,
  holdsValue,
  isCallable,
  isImported,
  isName,
  lastStepOf,
  Step,
  type StoredCall,
} from "@/lib/code/outline";
import { withBodies } from "./bodies";
import { evaluate, siteAt } from "./evaluate";
import { membersOf } from "./inheritance";
import { mainOf } from "./modules";
import { byArgumentTypes } from "./overloads";
import { ownMembers } from "./parts";
import { fitting } from "./rank";
import type { Search } from "./search";
import type { Entry, SourceFile } from "./source-file";
import {
  bestFirst,
  defined,
  distinct,
  entryOf,
  type Match,
  type Site,
  siteOf,
  type Usage,
  type Value,
} from "./values";

/** What a name may mean, likeliest first, and whether an empty answer means that it is from outside the code. */
export type Meaning = { matches: Match[]; isOutside: boolean };

export async function resolveCall(search: Search, file: SourceFile, call: StoredCall): Promise<Match[]> {
  const [name, line, column, within, arity, chain, isNew] = call;
  const role = isNew ? "new" : "call";
  const site = () => siteAt(search, file, file.entry(within));
  const { matches } = await search.memo(`call ${file.path} ${within} ${role} ${arity} ${chain || name}`, () =>
    resolve(chain || name, { role, arity }, site()),
  );
  return matches.length > 1 ? byArgumentTypes(matches, { line, column }, site()) : matches;
}

export async function resolve(chain: Chain, usage: Usage, site: Site): Promise<Meaning> {
  // `this(…)` and `new self(…)` call the current type.
  const isCalled = usage.role === "call" || usage.role === "new";
  const named = isCalled && /^=\d+\.!$/.test(chain) ? chain.slice(0, -2) : chain;
  if (!standsForDefinition(named)) return { matches: [], isOutside: false };
  const value = await evaluate(named, site, usage);
  const { instantiator, constructorName = "" } = site.file.facts;
  const made = value.is === "result" && lastStepOf(named) === instantiator ? entryOf(value.value) : null;
  let matches = made
    ? await membersOf(made, constructorName, usage, site)
    : await withoutAliases(value, usage, site);
  if (isCalled) matches = await withConstructors(matches, usage, site);
  matches = await withBodies(matches, usage, site);
  return { matches: distinct(matches), isOutside: value.is !== "unknown" || value.isForeign };
}

/** False for a chain that computes a value. */
function standsForDefinition(chain: Chain): boolean {
  const last = lastStepOf(chain);
  return isName(last) || last === Step.base || last.startsWith(Head.entry) || last.startsWith(Head.module);
}

/** An import gives way to what it imports. A variable that only renames a function or a type comes after it. */
async function withoutAliases(value: Value, usage: Usage, site: Site): Promise<Match[]> {
  if (site.fuel.left-- <= 0) return [];
  if (value.is === "module") {
    const main = await mainOf(value, site);
    return main ? withoutAliases(main, usage, site) : [];
  }
  if (value.is !== "defined") return [];
  const [{ entry, isGuess, score }, ...others] = value.matches;
  const isImport = (other: Entry) =>
    other.kind === "import" || (holdsValue(other.kind) && isImported(other.value));
  const rest = value.matches.filter((match) => !isImport(match.entry));
  if (!isImport(entry) && !(holdsValue(entry.kind) && entry.value && standsForDefinition(entry.value)))
    return rest;

  const target = await withoutAliases(await evaluate(entry.value, siteOf(entry, site), usage), usage, site);
  const [first] = target;
  // Imports of one name can be alternatives, as in `try` and `except`.
  const alternatives = !first && isImport(entry) && defined(others);
  if (alternatives) return withoutAliases(alternatives, usage, site);
  if (!first || (!isImport(entry) && (first.isGuess || holdsValue(first.entry.kind)))) return rest;
  const lifted = target.map((match) => ({
    ...match,
    score: match.score - first.score + score,
    isGuess: isGuess || match.isGuess,
  }));
  return [...lifted, ...rest];
}

/** Calling a type leads to its constructors, where they bear its name. */
async function withConstructors(matches: Match[], usage: Usage, site: Site): Promise<Match[]> {
  const [best] = matches;
  if (best?.entry.kind !== "type" || !best.entry.file.facts.hasOverloads) return matches;
  const members = await ownMembers(best.entry, site.search, best.entry.name);
  const constructors = bestFirst(
    fitting(
      members.filter(({ kind }) => isCallable(kind)),
      usage,
    ),
  );
  return [
    ...constructors.map(({ entry, score }) => ({ entry, score: best.score + score, isGuess: best.isGuess })),
    ...matches,
  ];
}
