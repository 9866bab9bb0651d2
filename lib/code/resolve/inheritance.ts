import { isCallable } from "@/lib/code/outline";
import { ownMembers, partsOf } from "./parts";
import { fitting, suits } from "./rank";
import type { Entry } from "./source-file";
import { AS_TYPE, entryOf, type Match, type Site, siteOf, type Usage, type Value } from "./values";

export async function basesOf(type: Entry, site: Site): Promise<Value[]> {
  // What was cut short for lack of fuel is not kept.
  const known = site.search.memo<{ bases?: Value[] }>(`bases ${type.id}`, () => ({}));
  if (known.bases) return known.bases;
  const bases: Value[] = [];
  for (const part of await partsOf(type, site.search))
    for (const chain of isCallable(part.kind) ? [] : part.details)
      bases.push(await site.evaluate(chain, { ...siteOf(part, site), within: part.parent }));
  if (site.fuel.left > 0) known.bases = bases;
  return bases;
}

/** A type's members with a name, or else those of its bases. An overload that fits may lie in a base. */
export async function membersOf(
  type: Entry,
  name: string,
  usage: Usage,
  site: Site,
  seen = new Set<Entry>(),
): Promise<Match[]> {
  if (seen.has(type)) return [];
  seen.add(type);
  const own = (await ownMembers(type, site.search, name)).filter(({ kind }) => kind !== "extension");
  const matches = fitting(own, usage);
  if (type.file.facts.hasOverloads ? own.some((entry) => suits(entry, usage)) : own.length > 0)
    return matches;
  let abstract: Match[] = [];
  for (const base of (await basesOf(type, site)).map(entryOf)) {
    const inherited = base ? await membersOf(base, name, usage, site, seen) : [];
    if (inherited.some(({ entry }) => !entry.isBodiless)) return [...matches, ...inherited];
    if (abstract.length === 0) abstract = inherited;
  }
  return [...matches, ...abstract];
}

/** The type of a method, whose body may lie outside it. */
export async function typeOfMethod(method: Entry, site: Site): Promise<Entry | null> {
  const { parent, owner } = method;
  if (!owner || (parent?.kind === "type" && parent.name === owner)) return owner ? parent : null;
  return entryOf(await site.evaluate(owner, { ...siteOf(method, site), within: parent }, AS_TYPE));
}

/** Whether a call of the method `declared` can run `method`, which has the same name. */
export async function overrides(method: Entry, declared: Entry, site: Site): Promise<boolean> {
  const areAlike =
    method.kind === "method" &&
    declared.kind === "method" &&
    method.details.length === declared.details.length;
  if (!areAlike || (method.owner === declared.owner && method.file === declared.file)) return false;
  if (declared.isBodiless && (method.file.facts.hasStructuralTypes || method.owner === "")) return true;
  const ancestors = await site.search.memo(`ancestors ${method.file.path} ${method.owner}`, async () => {
    const types = new Set([await typeOfMethod(method, site)]);
    for (const type of types)
      for (const base of type ? await basesOf(type, site) : []) types.add(entryOf(base));
    return [...types].slice(1);
  });
  return ancestors.some((type) => type?.name === declared.owner);
}
