import { factsOf } from "./facts";
import { indexFile } from "./index-file";
import { folderOf, pathsAt } from "./paths";
import { findManifest } from "./resolve/search";

const MOST_FILES = 400;
const MOST_TRIED = 400;

/** Leaves out what is missing. A path that ends in "/" gives the names in that folder, one a line. */
type Read = (paths: string[]) => Promise<Map<string, string>>;

/** The files that a file's imports lead to, and those that it needs no import for, where files come one by one. */
export async function importedFiles(path: string, read: Read): Promise<string[]> {
  const facts = factsOf(path);
  if (!facts) return [];
  const { places, manifest: manifestFile, companions } = facts.modules;
  const manifests = manifestFile ? pathsAt(manifestFile.file, path) : [];
  const first = await read([path, ...manifests]);
  const outline = (await indexFile(path, first.get(path) ?? ""))?.outline;
  const manifest = await findManifest(path, facts, async (file) => first.get(file));

  const modules = new Set(outline?.modules);
  // What is imported from a package may be a module of its own.
  for (const [, , , , , , , , , value] of outline?.entries ?? []) {
    const [, index, member] = /^>(\d+)\.(\w+)$/.exec(value) ?? [];
    const inner = member && facts.modules.inner?.(outline?.modules[Number(index)] ?? "", member);
    if (inner) modules.add(inner);
  }
  const wanted = [...modules].map((module) =>
    places(module, path, manifest).flatMap((place) => pathsAt(place, path)),
  );
  const hasPackage = facts.reach === "folder" || (facts.reach === "everywhere" && !facts.isHeader);
  if (hasPackage) wanted.unshift([folderOf(path)]);

  const listings = await listFolders(wanted.flat().map(folderOf), read);
  const filesAt = (place: string) => {
    const files = (listings.get(folderOf(place)) ?? []).map((name) => folderOf(place) + name);
    return files.filter(
      (file) =>
        (place === folderOf(place) || file === place) &&
        factsOf(file)?.family === facts.family &&
        !facts.isHidden?.(file, path),
    );
  };
  const found = wanted.flatMap(
    (candidates) => candidates.map(filesAt).find((files) => files.length > 0) ?? [],
  );
  const beside = [path, ...found].flatMap((file) => companions?.(file) ?? []).flatMap(filesAt);
  return [...new Set([...found, ...beside])].filter((file) => file !== path).slice(0, MOST_FILES);
}

/** Most candidates do not exist. A first round lists a few upper folders, which rules out most of the rest. */
async function listFolders(folders: string[], read: Read): Promise<Map<string, string[]>> {
  const listings = new Map<string, string[]>();
  const list = async (wanted: string[]) => {
    const answers =
      wanted.length > 0 ? await read(wanted.slice(0, MOST_TRIED).map((folder) => folder || "/")) : [];
    for (const [folder, names] of answers) listings.set(folder === "/" ? "" : folder, names.split("\n"));
  };
  await list([...new Set(folders)]);
  return listings;
}
