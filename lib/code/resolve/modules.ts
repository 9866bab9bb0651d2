import { liesAt, pathsAt } from "@/lib/code/paths";
import { near } from "./rank";
import { type Entry, isTopLevel, type SourceFile } from "./source-file";
import { guessed, type Match, type Module, type Site, type Usage, type Value } from "./values";

const DEEPEST_INCLUDE = 3;
const MOST_HEADERS = 40;

const isLastResort = (place: string) => place.endsWith("**");

export const moduleAt = (from: SourceFile, index: number): Module => ({
  is: "module",
  name: from.outline.modules[index] ?? "",
  from,
});

function placesOf({ name, from }: Module, { search }: Site): Promise<string[]> {
  return search.memo(`module ${from.path} ${name}`, async () =>
    from.facts.modules.places(name, from.path, await search.manifestOf(from.path, from.facts)),
  );
}

/** The file that a module is, in languages where it is one. */
export function fileOfModule(module: Module, site: Site): Promise<SourceFile | null> {
  const { from, name } = module;
  return site.search.memo(`file ${from.path} ${name}`, async () => {
    const places = (await placesOf(module, site)).filter((place) => !place.endsWith("/"));
    return (await site.search.files(places.flatMap((place) => pathsAt(place, from.path))))[0] ?? null;
  });
}

/** What a module exports as a whole. */
export async function mainOf(module: Module, site: Site): Promise<Value | null> {
  const file = module.from.facts.exports ? await fileOfModule(module, site) : null;
  return file?.outline.main ? site.evaluate(file.outline.main, { ...site, file, within: null }) : null;
}

/** A path can also end in a type, as in `import static a.B.c`. */
function isOffered(entry: Entry, { name }: Module): boolean {
  if (entry.kind === "import" || entry.isLocal || entry.kind === "extension") return false;
  return isTopLevel(entry) || (!name.includes("/") && /[.:](\w+)$/.exec(name)?.[1] === entry.owner);
}

/** The definitions of a name in the likeliest of a module's places that has any. */
function definedIn(module: Module, name: string, site: Site): Promise<Entry[]> {
  const { from } = module;
  return site.search.memo(`defined ${from.path} ${module.name} ${name}`, async () => {
    if (from.facts.reach === "everywhere")
      return (await site.search.named(name, from)).filter(
        (entry) => entry.owner === module.name && entry.kind !== "import",
      );
    const places = (await placesOf(module, site)).filter((place) => !isLastResort(place));
    const entries = await site.search.named(name, from, (path) =>
      places.some((place) => liesAt(place, path)),
    );
    // With no manifest, only its name says that the package at the root is the one meant.
    const isUnnamed = from.facts.modules.manifest && !(await site.search.manifestOf(from.path, from.facts));
    const isStray = ({ file }: Entry) =>
      isUnnamed && !file.path.includes("/") && file.outline.main !== from.facts.modules.nameOf?.(module.name);
    const offered = entries.filter((entry) => isOffered(entry, module) && !isStray(entry));
    const place = places.find((candidate) => offered.some(({ file }) => liesAt(candidate, file.path)));
    return offered.filter(({ file }) => place && liesAt(place, file.path));
  });
}

/** What some modules define under a name, or else pass on from others. */
async function offeredBy(
  modules: Module[],
  name: string,
  site: Site,
  seen: Set<SourceFile>,
): Promise<Entry[]> {
  const defined = (await Promise.all(modules.map((module) => definedIn(module, name, site)))).flat();
  if (defined.length > 0 || modules.length === 0) return defined;
  const found = await Promise.all(modules.map((module) => fileOfModule(module, site)));
  const files = found.filter(
    (file): file is SourceFile => file !== null && !seen.has(file) && Boolean(seen.add(file)),
  );
  const passedOn = files
    .flatMap((file) => file.named(name))
    .filter((entry) => isTopLevel(entry) && !entry.isPrivate);
  return passedOn.length > 0 ? passedOn : offeredBy(files.flatMap(wildcardsOf), name, site, seen);
}

const wildcardsOf = (file: SourceFile) => file.outline.wildcards.map((index) => moduleAt(file, index));

function ranked(key: string, modules: Module[], name: string, usage: Usage, site: Site): Promise<Match[]> {
  const entries = site.search.memo(`offered ${key} ${name}`, () => offeredBy(modules, name, site, new Set()));
  return entries.then((found) => near([...new Set(found)], usage, site));
}

export const exported = (module: Module, name: string, usage: Usage, site: Site): Promise<Match[]> =>
  ranked(`${module.from.path} ${module.name}`, [module], name, usage, site);

/** What a file has under a name from the modules that it takes every name from. */
export const fromWildcards = (file: SourceFile, name: string, usage: Usage, site: Site): Promise<Match[]> =>
  ranked(file.path, wildcardsOf(file), name, usage, site);

/** The last resort: the name anywhere below the module's folder, or in a part of the code with its own manifest. */
export async function exportedElsewhere(
  module: Module,
  name: string,
  usage: Usage,
  site: Site,
): Promise<Match[]> {
  const { from } = module;
  const { search } = site;
  const folders = (await placesOf(module, site)).filter(isLastResort);
  const offered = async (accepts: (path: string) => boolean) =>
    (await search.named(name, from, accepts)).filter((entry) => isOffered(entry, module));
  if (folders.length > 0)
    return near(await offered((path) => folders.some((folder) => liesAt(folder, path))), usage, site).map(
      guessed,
    );
  if (!from.facts.modules.manifest?.mayName(module.name)) return [];

  const candidates = await offered(() => true);
  const manifests = await Promise.all(candidates.map(({ file }) => search.manifestOf(file.path, file.facts)));
  const inModule = candidates.filter(({ file }, index) => {
    const manifest = manifests[index];
    return (
      manifest &&
      from.facts.modules.places(module.name, from.path, manifest).some((place) => liesAt(place, file.path))
    );
  });
  return near(inModule, usage, site);
}

/** Notes the headers that a file includes through others, for `isLinked`. */
export function linkHeaders(site: Site): Promise<void> {
  return site.search.memo(`headers ${site.file.path}`, async () => {
    let layer = [site.file];
    for (let depth = 0; depth < DEEPEST_INCLUDE && site.file.included.size < MOST_HEADERS; depth++) {
      const modules = layer.flatMap((file) => file.outline.modules.map((_, index) => moduleAt(file, index)));
      const found = new Set(await Promise.all(modules.map((module) => fileOfModule(module, site))));
      layer = [...found].filter((file): file is SourceFile => file !== null && !site.file.included.has(file));
      for (const file of layer) site.file.included.add(file);
    }
  });
}
