import { liesAt, pathsAt } from "@/lib/code/paths";
import { near } from "./rank";
import { type Entry, isTopLevel, type SourceFile } from "./source-file";
import { guessed, type Match, type Module, type Site, type Usage } from "./values";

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
    const paths = places.flatMap((place) => pathsAt(place, from.path)).filter((path) => path !== from.path);
    return (await site.search.files(paths))[0] ?? null;
  });
}

/** What a module defines or imports under a name, also through the modules that it takes every name from. */
export async function exported(
  module: Module,
  name: string,
  usage: Usage,
  site: Site,
  seen = new Set<SourceFile>(),
): Promise<Match[]> {
  const { from } = module;
  const places = (await placesOf(module, site)).filter((place) => !place.endsWith("**"));
  const hasNamespaces = from.facts.reach === "everywhere";
  const entries = await site.search.named(
    name,
    from,
    (path) => hasNamespaces || places.some((place) => liesAt(place, path)),
  );
  const offered = entries.filter((entry) => isOffered(entry, module));
  if (hasNamespaces)
    return near(
      offered.filter((entry) => entry.owner === module.name),
      usage,
      site,
    );
  for (const place of places) {
    const there = offered.filter((entry) => liesAt(place, entry.file.path));
    if (there.length > 0) return near(there, usage, site);
  }

  const file = await fileOfModule(module, site);
  if (!file || seen.has(file)) return [];
  seen.add(file);
  const own = file.named(name).filter(isTopLevel);
  return own.length > 0 ? near(own, usage, site) : fromWildcards(file, name, usage, site, seen);
}

export async function fromWildcards(
  file: SourceFile,
  name: string,
  usage: Usage,
  site: Site,
  seen = new Set([file]),
): Promise<Match[]> {
  const modules = file.outline.wildcards.map((index) => moduleAt(file, index));
  return (await Promise.all(modules.map((module) => exported(module, name, usage, site, seen)))).flat();
}

/** The last resort: the name anywhere below the module's folder, or in a part of the code with its own manifest. */
export async function exportedElsewhere(
  module: Module,
  name: string,
  usage: Usage,
  site: Site,
): Promise<Match[]> {
  const { from } = module;
  const { search } = site;
  const folders = (await placesOf(module, site)).filter((place) => place.endsWith("**"));
  const offered = async (accepts: (path: string) => boolean) =>
    (await search.named(name, from, accepts)).filter(
      (entry) => entry.kind !== "import" && isOffered(entry, module),
    );
  if (folders.length > 0)
    return near(await offered((path) => folders.some((folder) => liesAt(folder, path))), usage, site).map(
      guessed,
    );
  if (!from.facts.modules.manifest || (await placesOf(module, site)).length === 0) return [];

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

/** A path can also end in a type, as in `import static a.B.c`. */
function isOffered(entry: Entry, module: Module): boolean {
  return (
    isTopLevel(entry) ||
    (entry.owner !== "" &&
      /\w+$/.exec(module.name)?.[0] === entry.owner &&
      /[.:]/.test(module.name) &&
      !module.name.includes("/"))
  );
}
