import type { ChosenFolder } from "@/components/import/chosen-files";
import { type FileTree, isCodeFile, isInstalled } from "@/lib/code/code-files";
import { LIMITS } from "@/lib/finding/limits";
import { treeOf } from "./file-tree";

const OPENING_BYTES = 4_096;

const openingOf = async (file: File) => (await file.slice(0, OPENING_BYTES).text()).trimStart();

/** The SARIF logs and then the coverage profiles in the folders, whether or not git ignores them. */
export async function findLogs(folders: ChosenFolder[]): Promise<File[]> {
  const [logs, profiles]: [File[], File[]] = [[], []];
  for (const { files } of folders) {
    for (const path of [...possibleLogs(await treeOf(files), "")].sort()) {
      const file = await files.get(path)?.();
      if (!file) continue;
      // A damaged log is known by its name, so that the import can say what is wrong with it.
      if (/\.sarif(?:\.json)?$/i.test(path) || (await parseSarif(file))) logs.push(file);
      else if (/^mode: (?:set|count|atomic)\s/.test(await openingOf(file))) profiles.push(file);
    }
  }
  return [...logs, ...profiles];
}

/** As when the command reads a folder, nothing hidden is among them. */
function* possibleLogs(tree: FileTree, folder: string): Generator<string> {
  for (const { name, isFolder } of tree.entriesOf(folder).filter(({ name }) => !name.startsWith("."))) {
    const path = folder + name;
    if (isFolder && !isInstalled(name, tree.entriesOf(`${path}/`))) yield* possibleLogs(tree, `${path}/`);
    else if (!isFolder && !isCodeFile(name)) yield path;
  }
}

/** Null for any other file. */
export async function parseSarif(file: File): Promise<object | null> {
  const opening = await openingOf(file);
  if (file.size > LIMITS.wholeFileBytes || !opening.startsWith("{") || !/"runs"|sarif/i.test(opening))
    return null;
  try {
    const log = JSON.parse(await file.text());
    return log.runs[0].tool.driver ? log : null;
  } catch {
    return null;
  }
}
