import { realpathSync } from "node:fs";
import path from "node:path";
import { isFolder } from "@/lib/checkout/is-folder";
import { AppError } from "@/lib/errors";
import { findGitPlace } from "./git";
import { planScan, type ScanOptions } from "./plan-scan";
import { type ScanProgress, scanFiles } from "./scan-files";
import type { SourceTree } from "./source-tree";

export type FolderScan = Awaited<ReturnType<typeof scanFolder>>;

/** In a git work tree, paths start at the top of it, as links to the code do. */
export function locateTree(folder: string) {
  if (!isFolder(folder))
    throw new AppError("invalid_input", "There is no such folder. Name the top of a Go checkout.");
  const real = realpathSync(folder);
  const git = findGitPlace(real);
  const start = path.posix.join(git?.prefix ?? "", ".").replace(/\/$/, "");
  const tree: SourceTree = { root: path.resolve(real, path.posix.relative(`/${start}`, "/")), start };
  return { tree, git };
}

/** Scans the Go code under a folder. */
export async function scanFolder(folder: string, options: ScanOptions, onProgress: ScanProgress = () => {}) {
  const { tree, git } = locateTree(folder);
  const inGoPath = /\/src\/([^/]+\.[^/]+\/.+)$/.exec(tree.root.replaceAll(path.sep, "/"))?.[1];
  const rootImportPath = inGoPath ?? (git?.repository ? `${git.host}/${git.repository}` : null);
  const { layout, files, failed, ...plan } = planScan(tree, rootImportPath, options);
  if (layout.folders.size === 0) throw new AppError("invalid_input", "The folder holds no Go files.");

  const scanned = await scanFiles(
    files,
    { tree, layout, includeGenerated: options.includeGenerated },
    onProgress,
  );
  return {
    ...plan,
    ...scanned,
    tree,
    modulePath: layout.modules.find(({ root }) => root === ".")?.path ?? null,
    repository: git?.repository ?? null,
    commit: git?.commit ?? null,
    scannedFiles: files.length - scanned.generated.length,
    failed: [...failed, ...scanned.failed],
  };
}
