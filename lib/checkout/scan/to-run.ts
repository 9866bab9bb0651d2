import path from "node:path/posix";
import type { Run } from "@/lib/finding/run";
import { foldersUpFrom } from "@/lib/go/program/layout";
import { uncommittedAmong } from "./git";
import type { FolderScan } from "./scan-folder";
import { readSource } from "./source-tree";

const TOOL = "Vetboard";

/** A scan's findings, with the source that a reviewer needs: their files, their callees' files and each go.mod. */
export function toRun(scan: FolderScan): Run {
  const { tree, findings, repository, commit } = scan;
  const sources = new Set(findings.flatMap((finding) => [finding.path, ...finding.related]));
  const folders = new Set([...sources].flatMap(foldersUpFrom));
  const goMods = scan.goMods.filter((name) => folders.has(path.dirname(name)));
  const files = new Map([...sources, ...goMods].map((name) => [name, readSource(tree, name)]));
  const uncommitted = commit ? uncommittedAmong(tree.root, files) : new Set<string>();

  const unseen = new Set([...scan.vendored, ...scan.generated, ...scan.failed.map(({ item }) => item)]);
  return {
    tool: TOOL,
    repository,
    commit,
    codeBase: repository ? undefined : { folder: scan.modulePath ?? tree.root },
    results: findings.map(({ related: _, ...finding }) => ({
      ...finding,
      goVersion: scan.goVersions.get(finding.path),
      isUncommitted: uncommitted.has(finding.path),
    })),
    covers: (name) => {
      const places = foldersUpFrom(name ?? ".");
      return places.includes(tree.start) && !places.some((place) => unseen.has(place));
    },
    files,
  };
}
