import path from "node:path/posix";
import { isTestPath } from "@/lib/code/test-paths";
import { findStoredGoFilesWith } from "@/lib/db/source/source-files";
import type { CallTarget } from "@/lib/finding/marks";
import { fileImports, findFunctions } from "@/lib/go/functions";
import type { FunctionSource } from "@/lib/go/types";
import { folderKey } from "./checkout";
import type { SourceReader } from "./source-reader";

const MOST_IMPORTS = 20;
const MOST_FILES = 400;

type Found = FunctionSource & { path: string | null };

/** Looks for a call's target in the file `from`, then in its package, and then in the packages that it imports. */
export async function searchSource(reader: SourceReader, from: string, target: CallTarget): Promise<Found[]> {
  const file = await reader.read([from]);
  const imports = await fileImports(file.get(from) ?? "");
  const inModule = (packages: { path: string }[]) =>
    packageFolders(
      reader,
      from,
      packages.map((entry) => entry.path),
    );
  const inFolders = async (folders: string[]) =>
    search(await readPackages(reader, folders, isTestPath(from)), target);

  const named = imports.find((entry) => entry.name === target.qualifier);
  if (named) {
    const own = await inFolders(await inModule([named]));
    const found = own.length > 0 ? own : await searchStoredPackage(reader, named.path, target);
    return found.filter((source) => source.receiver === null);
  }

  // A plain call of a function that the file or its package declares can mean nothing else.
  const isPlain = target.qualifier === null && !target.argumentIndexes.includes(-1);
  const settles = (found: Found[]) =>
    isPlain && found.length > 0 && found.every((source) => source.receiver === null);
  const inFile = await search(file, target);
  if (settles(inFile)) return inFile;
  const inPackage = await inFolders([path.dirname(from)]);
  if (settles(inPackage)) return inPackage;

  const imported = await inFolders((await inModule(imports)).slice(0, MOST_IMPORTS));
  const seenBefore = await search(await findStoredGoFilesWith(reader.checkout, target.name), target);
  const all = [...inFile, ...inPackage, ...imported, ...seenBefore];
  return [...new Map(all.map((source) => [`${source.path}:${source.startLine}`, source])).values()];
}

/** A scan also stores callees from a vendor folder, a GOPATH or another module of the checkout. */
async function searchStoredPackage(
  reader: SourceReader,
  importPath: string,
  target: CallTarget,
): Promise<Found[]> {
  const inPackage: Found[] = [];
  for (const source of await search(await findStoredGoFilesWith(reader.checkout, target.name), target)) {
    const file = source.path ?? "";
    const module = await reader.moduleOf(file);
    const names = [
      path.dirname(file),
      path.join(module?.module ?? "", path.relative(module?.root ?? ".", path.dirname(file))),
    ];
    if (names.some((name) => `/${name}`.endsWith(`/${importPath}`))) inPackage.push(source);
  }
  return inPackage;
}

/** The folders of those imports that belong to the same module. Code from before modules is named by its repository. */
async function packageFolders(reader: SourceReader, from: string, importPaths: string[]): Promise<string[]> {
  const module = await reader.moduleOf(from);
  const prefix = module?.module ?? `github.com/${reader.checkout.repository}`;
  return importPaths.flatMap((importPath) => {
    if (`${importPath}/`.toLowerCase().startsWith(`${prefix}/`.toLowerCase())) {
      return path.join(module?.root ?? ".", `.${importPath.slice(prefix.length)}`);
    }
    // A fork with no go.mod keeps its origin's import paths, so its own name proves nothing.
    const [host, , , ...folder] = importPath.split("/");
    return !module && host === "github.com" && folder.length > 0 ? folder.join("/") : [];
  });
}

async function readPackages(
  reader: SourceReader,
  folders: string[],
  withTests: boolean,
): Promise<Map<string, string>> {
  const listings = await reader.read(folders.map(folderKey));
  const files = [...listings].flatMap(([folder, names]) =>
    names.split("\n").map((name) => path.join(".", folder, name)),
  );
  return reader.read(
    files.filter((name) => name.endsWith(".go") && (withTests || !isTestPath(name))).slice(0, MOST_FILES),
  );
}

async function search(files: Map<string, string | null>, target: CallTarget): Promise<Found[]> {
  const found: Found[] = [];
  for (const [name, code] of files) {
    const sources = await findFunctions({ code: code ?? "", firstLine: 1, target });
    found.push(...sources.map((source) => ({ ...source, path: name })));
  }
  return found;
}
