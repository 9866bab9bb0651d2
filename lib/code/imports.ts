import { factsOf } from "./facts";
import type { Facts } from "./facts/facts";
import { indexFile } from "./index-file";
import { EMPTY_OUTLINE, isImported, type Outline } from "./outline";
import { folderOf, pathsAt, stemOf } from "./paths";
import { findManifest } from "./resolve/search";
import { SourceFile } from "./resolve/source-file";

const MOST_FILES = 400;
/** How many folders each round lists. Most that a module could be in do not exist, so the likeliest go first. */
const ROUNDS = [40, 80];

/** Leaves out what is missing. A path that ends in "/" gives the names of that folder's files, one a line. */
type Read = (paths: string[]) => Promise<Map<string, string>>;

/** The files that a file's imports lead to, and those that it needs no import for, where files come one by one. */
export async function importedFiles(path: string, read: Read): Promise<string[]> {
  const facts = factsOf(path);
  if (!facts) return [];
  const { places, manifest: manifestFile, companions } = facts.modules;
  const texts = await read([path, ...(manifestFile ? pathsAt(manifestFile.file, path) : [])]);
  const outline = (await indexFile(path, texts.get(path) ?? ""))?.outline ?? EMPTY_OUTLINE;
  const manifest = await findManifest(path, facts, async (file) => texts.get(file));
  const wanted = [...importsOf(path, outline, facts)].map(([module, names]) => ({
    names,
    paths: places(module, path, manifest).flatMap((place) => pathsAt(place, path)),
  }));
  if (facts.reach === "folder" || (facts.reach === "everywhere" && !facts.isHeader))
    wanted.unshift({ names: [], paths: [folderOf(path)] });

  const listings = new Map<string, string[]>();
  const filesAt = (place: string) =>
    (listings.get(folderOf(place)) ?? [])
      .filter((file) => place === folderOf(place) || file === place)
      .filter((file) => factsOf(file)?.family === facts.family && !facts.isHidden?.(file, path));
  const filesOf = ({ paths }: { paths: string[] }) =>
    paths.map(filesAt).find((files) => files.length > 0) ?? [];

  for (const size of ROUNDS) {
    const missing = wanted.filter((module) => filesOf(module).length === 0);
    const candidates = [[folderOf(path)], ...missing.map(({ paths }) => [...new Set(paths.map(folderOf))])];
    const folders = inTurns(candidates)
      .filter((folder) => !listings.has(folder))
      .slice(0, size);
    const answers = folders.length > 0 ? await read(folders.map((folder) => folder || "/")) : null;
    for (const folder of folders)
      listings.set(
        folder,
        answers
          ?.get(folder || "/")
          ?.split("\n")
          .map((name) => folder + name) ?? [],
      );
  }

  const found = wanted.flatMap((module) => {
    // Where each class has a file of its own, the rest of its package is not needed.
    const files = filesOf(module);
    const named = files.filter((file) => module.names.includes(stemOf(file)));
    return named.length > 0 && named.length === module.names.length ? named : files;
  });
  const beside = [path, ...found].flatMap((file) => companions?.(file) ?? []).flatMap(filesAt);
  return [...new Set([...found, ...beside])].filter((file) => file !== path).slice(0, MOST_FILES);
}

/** Each module with the names that are taken from it, which may be modules too. */
function importsOf(path: string, outline: Outline, facts: Facts): Map<string, string[]> {
  const imports = new Map(outline.modules.map((module) => [module, [] as string[]]));
  for (const { value } of new SourceFile(path, outline).where((stored) => isImported(stored[9]))) {
    const [index, name] = value.slice(1).split(".");
    const module = outline.modules[Number(index)] ?? "";
    if (name && !outline.wildcards.includes(Number(index))) imports.get(module)?.push(name);
    const inner = name && facts.modules.inner?.(module, name);
    if (inner && !imports.has(inner)) imports.set(inner, []);
  }
  return imports;
}

/** The first of each list, then the second of each, and so on. */
function inTurns(lists: string[][]): string[] {
  const ranked = lists.flatMap((list) => list.map((item, rank) => ({ item, rank })));
  return [...new Set(ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item))];
}
