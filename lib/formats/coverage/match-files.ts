import path from "node:path/posix";
import { groupBy } from "@/lib/collections";

/** A finding's file. `module` is from the nearest go.mod, where that is stored. */
type CodeFile = {
  repository: string | null;
  path: string;
  module: { root: string; name: string } | null;
};

/**
 * Each file's import path among a profile's. A go.mod decides. Without one, the import path must be the file's path
 * after a prefix that names its repository, or after any prefix if the user says that the profile is of that one.
 */
export function matchImportPaths<File extends CodeFile>(
  files: File[],
  importPaths: string[],
  namedRepository?: string,
): Map<File, string> {
  const byName = groupBy(importPaths, (importPath) => path.basename(importPath));
  const matches = files.flatMap((file) => {
    const scored = (byName.get(path.basename(file.path)) ?? [])
      .map((importPath) => ({
        file,
        importPath,
        strength: strengthOf(file, importPath, namedRepository !== undefined),
      }))
      .filter(({ strength }) => strength > 0)
      .sort((a, b) => b.strength - a.strength);
    return scored[0] && scored[0].strength !== scored[1]?.strength ? scored[0] : [];
  });
  // Where two repositories have the name, the one whose owner the import path also names has it.
  const surelyMatched = new Set(
    matches.filter(({ strength }) => strength === SURE).map(({ importPath }) => importPath),
  );
  return new Map(
    matches
      .filter(({ strength, importPath }) => strength === SURE || !surelyMatched.has(importPath))
      .map(({ file, importPath }) => [file, importPath]),
  );
}

const [NO, LIKELY, SURE] = [0, 1, 2];

/** A host of its own, at most one folder, and a name: k8s.io/kubernetes, golang.org/x/tools. */
const VANITY_PREFIX = /^(?!github\.com\/)[^/]+(?:\/[^/]+){0,2}$/;

function strengthOf(
  { repository, path: file, module }: CodeFile,
  importPath: string,
  isNamed: boolean,
): number {
  if (module) return importPath === path.join(module.name, path.relative(module.root, file)) ? SURE : NO;
  if (!importPath.endsWith(`/${file}`)) return NO;
  const prefix = importPath
    .slice(0, -file.length - 1)
    .toLowerCase()
    .replace(/[/.]v\d+$/, "");
  const [owner = "", name = ""] = repository?.toLowerCase().split("/") ?? [];
  if (prefix === `github.com/${owner}/${name}`) return SURE;
  if (repository && VANITY_PREFIX.test(prefix) && bareName(path.basename(prefix)) === bareName(name)) {
    return prefix.split(/[/.]/).includes(owner) ? SURE : LIKELY;
  }
  return (isNamed || repository === null) && file.includes("/") ? LIKELY : NO;
}

const bareName = (name: string): string => name.replace(/^go-|[-.]go$/, "");
