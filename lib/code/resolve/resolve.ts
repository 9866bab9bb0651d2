import { type Chain, holdsValue, isCallable, isName, type StoredCall } from "@/lib/code/outline";
import { basesOf, evaluate, mainOf } from "./evaluate";
import { ownMembers } from "./parts";
import { fitting, near } from "./rank";
import type { Search } from "./search";
import type { Entry, SourceFile } from "./source-file";
import { guessed, type Match, type Site, siteOf, type Usage, type Value } from "./values";

const FUEL = 200;

export const siteAt = (search: Search, file: SourceFile, within: Entry | null): Site => ({
  search,
  file,
  within,
  fuel: { left: FUEL },
});

/** What a name may mean, likeliest first, and whether an empty answer means that it is from outside the code. */
export type Meaning = { matches: Match[]; isOutside: boolean };

export function resolveCall(search: Search, file: SourceFile, call: StoredCall): Promise<Meaning> {
  const [name, , , within, arity, chain] = call;
  return search.memo(`call ${file.path} ${within} ${arity} ${chain || name}`, () =>
    resolve(chain || name, { role: "call", arity }, siteAt(search, file, file.entry(within))),
  );
}

export async function resolve(chain: Chain, usage: Usage, site: Site): Promise<Meaning> {
  if (!endsInName(chain)) return { matches: [], isOutside: false };
  const value = await evaluate(chain, site, usage);
  let matches = await withoutAliases(value, usage, site);
  if (usage.role === "call") matches = await withConstructors(matches, usage, site);
  matches = await withBodies(matches, usage, site);
  const once = matches.filter(
    (match, index) => matches.findIndex(({ entry }) => entry === match.entry) === index,
  );
  return { matches: once, isOutside: value.is !== "unknown" || value.isForeign };
}

/** False for a chain that computes a value, which no definition stands for. */
const endsInName = (chain: Chain) => {
  const last = chain.slice(chain.lastIndexOf(".") + 1);
  return isName(last) || /^[=>^]/.test(last);
};

/** An import gives way to what it imports. A variable that only renames a function or a type comes after it. */
async function withoutAliases(value: Value, usage: Usage, site: Site): Promise<Match[]> {
  if (site.fuel.left-- <= 0) return [];
  if (value.is === "module") {
    const main = await mainOf(value, site);
    return main ? withoutAliases(main, usage, site) : [];
  }
  if (value.is !== "defined") return [];
  const [{ entry, isGuess, score }] = value.matches;
  const rest = value.matches.filter((match) => match.entry.kind !== "import");
  const isImport =
    entry.kind === "import" || (holdsValue(entry.kind) && /^>\d+(?:\.[\w$]+)*$/.test(entry.value));
  if (!isImport && !(holdsValue(entry.kind) && entry.value && endsInName(entry.value))) return rest;

  const target = await withoutAliases(await evaluate(entry.value, siteOf(entry, site), usage), usage, site);
  const [first] = target;
  if (!isImport && (!first || first.isGuess || holdsValue(first.entry.kind))) return rest;
  const lift = score + 1 - (first?.score ?? 0);
  const found = target.map((match) => ({
    ...match,
    score: match.score + lift,
    isGuess: isGuess || match.isGuess,
  }));
  const others = isImport ? rest.filter((match) => match.entry !== entry) : rest;
  if (first || others.length > 0 || entry.kind !== "import" || value.matches.length === 1)
    return [...found, ...others];
  // Imports of one name can be alternatives, as in `try` and `except`.
  return withoutAliases({ is: "defined", matches: value.matches.slice(1) as [Match] }, usage, site);
}

/** Calling a type leads to its constructors, where they bear its name. */
async function withConstructors(matches: Match[], usage: Usage, site: Site): Promise<Match[]> {
  const [best] = matches;
  if (best?.entry.kind !== "type") return matches;
  const members = await ownMembers(best.entry, site.search, best.entry.name);
  const constructors = fitting(
    members.filter(({ kind }) => isCallable(kind)),
    usage,
  )
    .sort((a, b) => b.score - a.score)
    .map(({ entry, score }) => ({ entry, score: best.score + score, isGuess: best.isGuess }));
  return [...constructors, ...matches];
}

/** A prototype gives way to its bodies, and an abstract method is joined by the methods that may implement it. */
async function withBodies(matches: Match[], usage: Usage, site: Site): Promise<Match[]> {
  const [best] = matches;
  const isDeclarationOf = (entry: Entry, body: Entry) =>
    entry.isBodiless && !body.isBodiless && entry.name === body.name && entry.owner === body.owner;
  const withoutPrototypes = (all: Match[]) =>
    all.filter(({ entry }) => !all.some((other) => isDeclarationOf(entry, other.entry)));
  if (!best?.entry.isBodiless || !isCallable(best.entry.kind)) return withoutPrototypes(matches);

  const declared = best.entry;
  const namesakes = (await site.search.named(declared.name, site.file)).filter(
    (entry) => isCallable(entry.kind) && !entry.isBodiless && !entry.isLocal,
  );
  const ranked = (entries: Entry[]) => near(entries, usage, site).sort((a, b) => b.score - a.score);
  const bodies = namesakes.filter(
    (entry) =>
      isDeclarationOf(declared, entry) &&
      (!entry.isPrivate || entry.file === declared.file) &&
      (entry.file === declared.file || declared.file.facts.isHeader !== undefined),
  );
  if (bodies.length > 0)
    return withoutPrototypes([
      ...ranked(bodies).map((match) => ({ ...match, isGuess: best.isGuess })),
      ...matches,
    ]);

  const fits = await Promise.all(namesakes.map((entry) => overrides(entry, declared, site.search)));
  const implementations = ranked(namesakes.filter((_, index) => fits[index])).map((match) =>
    guessed({ ...match, score: best.score }),
  );
  return implementations.length === 1
    ? [...implementations, ...matches]
    : [best, ...implementations, ...matches];
}

/** Whether a call of the method `declared` can run `method`, which has the same name. */
export async function overrides(method: Entry, declared: Entry, search: Search): Promise<boolean> {
  if (
    method.kind !== "method" ||
    declared.kind !== "method" ||
    method.details.length !== declared.details.length
  )
    return false;
  if (method.owner === declared.owner && method.file === declared.file) return false;
  if (declared.isBodiless && (method.file.facts.hasStructuralTypes || method.owner === "")) return true;
  return method.owner !== "" && (await ancestorsOf(method, search)).has(declared.owner);
}

/** The names of all the bases of a method's type. */
function ancestorsOf(method: Entry, search: Search): Promise<Set<string>> {
  return search.memo(`ancestors ${method.file.path} ${method.owner}`, async () => {
    const site = siteAt(search, method.file, method.parent);
    const owner =
      method.parent?.kind === "type" ? null : await evaluate(method.owner, site, { role: "type", arity: -1 });
    const start = owner?.is === "defined" ? owner.matches[0].entry : method.parent;
    const types = new Set(start ? [start] : []);
    for (const type of types)
      for (const base of await basesOf(type, site))
        if (base.is === "defined") types.add(base.matches[0].entry);
    return new Set([...types].slice(1).map(({ name }) => name));
  });
}
