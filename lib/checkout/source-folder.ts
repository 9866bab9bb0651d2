import fs from "node:fs";
import path from "node:path";
import { type FileTree, isCodeFile, listCodeFiles } from "@/lib/code/code-files";
import { AppError } from "@/lib/errors";
import { LIMITS, requireSourceWithinLimits } from "@/lib/finding/limits";
import { type SuppliedSource, sourceFile } from "@/lib/finding/supplied-source";
import { isFolder } from "./is-folder";
import { listTrackedAndIgnored } from "./scan/git";

/**
 * The text files in a folder. No path or link leads outside it, or into git's own files. With `start`, only the code
 * in that folder within it is listed.
 */
export function sourceFolder(folder: string, start = "."): SuppliedSource {
  if (!isFolder(folder)) {
    throw new AppError("invalid_input", `--source: there is no folder ${folder}.`);
  }
  const root = fs.realpathSync.native(folder);
  const { paths, tooLarge } = listCode(root, start);
  const fileAt = (name: string) => findReadable(root, name);
  function* readEach(names: string[]): Generator<[name: string, text: string]> {
    for (const name of names) {
      const text = readText(fileAt(name));
      if (text !== undefined) yield [name, text];
    }
  }
  return {
    has: (name) => fileAt(name) !== undefined,
    read: async (names) => new Map(readEach(names)),
    paths,
    *codeFiles() {
      for (const [name, text] of readEach(paths)) yield sourceFile(name, text);
    },
    tooLarge,
  };
}

/** It looks only at names and sizes, so a folder past a limit is refused before any of it is read. */
function listCode(root: string, start: string) {
  const paths = new Set<string>();
  const tooLarge = new Set<string>();
  let bytes = 0;
  for (const name of codeFilesIn(path.join(root, start))) {
    const fromRoot = path.posix.join(start, name);
    const { file, size = 0 } = findFile(root, fromRoot) ?? {};
    // Git also tracks links, and one may lead to a file that it ignores.
    if (file !== path.join(root, fromRoot) || paths.has(fromRoot)) continue;
    if (size > LIMITS.sourceFileBytes) tooLarge.add(fromRoot);
    else {
      bytes += size;
      requireSourceWithinLimits(paths.add(fromRoot).size, bytes);
    }
  }
  return { paths: [...paths], tooLarge: tooLarge.size };
}

/** A file may come twice. */
function* codeFilesIn(top: string): Generator<string> {
  const { tracked, ignored } = listTrackedAndIgnored(top);
  const tree: FileTree = {
    entriesOf: (folder) =>
      (orUndefined(() => fs.readdirSync(path.join(top, folder), { withFileTypes: true })) ?? [])
        .filter((entry) => entry.isFile() || entry.isDirectory())
        .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }))
        .filter(({ name, isFolder }) => !ignored.has(`${folder}${name}${isFolder ? "/" : ""}`)),
    read: (name) => readText(findReadable(top, name)) ?? "",
  };
  yield* tracked.filter(isCodeFile);
  yield* listCodeFiles(tree);
}

function findFile(root: string, name: string): { file: string; size: number } | undefined {
  return orUndefined(() => {
    const file = fs.realpathSync.native(path.join(root, name));
    const parts = path.relative(root, file).toLowerCase().split(path.sep);
    if (parts.includes("..") || parts.includes(".git")) return undefined;
    const stats = fs.statSync(file);
    return stats.isFile() ? { file, size: stats.size } : undefined;
  });
}

function findReadable(root: string, name: string): string | undefined {
  const found = findFile(root, name);
  return found && found.size <= LIMITS.sourceFileBytes ? found.file : undefined;
}

const readText = (file: string | undefined): string | undefined =>
  file && orUndefined(() => new TextDecoder().decode(fs.readFileSync(file)));

/** A log may name anything, and a folder may hold what cannot be read. The summary says how much was stored. */
function orUndefined<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
