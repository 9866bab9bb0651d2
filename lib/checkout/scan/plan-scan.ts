import path from "node:path/posix";
import { groupBy } from "@/lib/collections";
import { messageOf } from "@/lib/errors";
import type { Failure } from "@/lib/finding/candidate";
import { goVersionOfFile, hasPerIterationVariables, parseGoMod, parseVendoredModules } from "@/lib/go/go-mod";
import { foldersUpFrom, type Layout } from "@/lib/go/program/layout";
import { isRegularFile, listFiles, readSource, type SourceTree } from "./source-tree";

export type ScanOptions = { includeVendored: boolean; includeGenerated: boolean };

/** The files of one module that are compiled by one version, from Go 1.22. */
type SkippedModule = { name: string; goVersion: string; files: number };

type ScanPlan = {
  layout: Layout;
  /** The Go files to scan. */
  files: string[];
  goMods: string[];
  /** The Go version of each file that is scanned. */
  goVersions: Map<string, string | null>;
  /** The vendored files that are left out. */
  vendored: string[];
  modernModules: SkippedModule[];
  failed: Failure[];
};

const VENDOR_FOLDER = /^(?:.*\/)?(?:vendor|Godeps\/_workspace)(?=\/)/s;

/** Decides which files to scan. `rootImportPath` names the packages of a checkout that has no go.mod at its root. */
export function planScan(tree: SourceTree, rootImportPath: string | null, options: ScanOptions): ScanPlan {
  const { files, failed } = listFiles(tree);
  const read = (name: string) => {
    try {
      return readSource(tree, name);
    } catch (error) {
      failed.push({ item: name, reason: messageOf(error) });
      return null;
    }
  };
  const above = foldersUpFrom(tree.start).slice(1);
  const goMods = [
    ...files.filter((name) => path.basename(name) === "go.mod"),
    ...above.map((folder) => path.join(folder, "go.mod")).filter((name) => isRegularFile(tree, name)),
  ];
  const declared = goMods.map((name) => ({ root: path.dirname(name), ...parseGoMod(read(name) ?? "") }));
  const vendored = files
    .filter((name) => /(?:^|\/)vendor\/modules\.txt$/.test(name))
    .flatMap((name) =>
      parseVendoredModules(read(name) ?? "").map((entry) => ({
        ...entry,
        root: path.join(name, "..", entry.module),
      })),
    );
  const modules = new Map(
    [...declared, ...vendored].map(({ root, module, goVersion }) => [
      root,
      { root, name: module ?? root, goVersion },
    ]),
  );

  const goFiles = groupBy(
    files.filter((name) => name.endsWith(".go")),
    path.dirname,
  );
  const layout: Layout = {
    folders: new Map(
      [...goFiles].map(([folder, names]) => [folder, names.map((name) => path.basename(name))]),
    ),
    modules: declared.flatMap(({ root, module }) =>
      module && !VENDOR_FOLDER.test(root) ? { root, path: module } : [],
    ),
  };
  if (rootImportPath && !modules.has(".")) layout.modules.push({ root: ".", path: rootImportPath });

  const plan: ScanPlan = {
    layout,
    files: [],
    goMods,
    goVersions: new Map(),
    vendored: [],
    modernModules: [],
    failed,
  };
  const modern = new Map<string, SkippedModule>();
  for (const [folder, names] of goFiles) {
    const vendorFolder = VENDOR_FOLDER.exec(folder)?.[0] ?? "";
    // Vendored code is compiled by its own module's version, not by that of the module around it.
    const module = foldersUpFrom(folder)
      .filter((each) => each.length > vendorFolder.length)
      .map((each) => modules.get(each))
      .find(Boolean);
    if (vendorFolder.length > (tree.start === "." ? 0 : tree.start.length) && !options.includeVendored) {
      plan.vendored.push(...names);
      continue;
    }
    for (const file of names) {
      const text = read(file);
      if (text === null) continue;
      const goVersion = goVersionOfFile(module?.goVersion ?? null, text);
      if (goVersion && hasPerIterationVariables(goVersion)) {
        const name = module?.name ?? rootImportPath ?? tree.start;
        const key = `${module?.root} ${goVersion}`;
        modern.set(key, { name, goVersion, files: 1 + (modern.get(key)?.files ?? 0) });
      } else {
        plan.files.push(file);
        plan.goVersions.set(file, goVersion);
      }
    }
  }
  return { ...plan, modernModules: [...modern.values()] };
}
