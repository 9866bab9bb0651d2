import type { ChosenFolder } from "@/components/import/chosen-files";
import type { FileTree, FolderEntry } from "@/lib/code/code-files";

export async function treeOf(files: ChosenFolder["files"]): Promise<FileTree> {
  const folders = new Map<string, FolderEntry[]>([["", []]]);
  const ignoreFiles = new Map<string, string>();
  for (const [path, open] of files) {
    const names = path.split("/");
    let folder = "";
    for (const name of names.slice(0, -1)) {
      const inner = `${folder}${name}/`;
      if (!folders.has(inner)) {
        folders.get(folder)?.push({ name, isFolder: true });
        folders.set(inner, []);
      }
      folder = inner;
    }
    const name = path.slice(folder.length);
    folders.get(folder)?.push({ name, isFolder: false });
    if (name === ".gitignore") ignoreFiles.set(path, await (await open()).text());
  }
  return { entriesOf: (folder) => folders.get(folder) ?? [], read: (path) => ignoreFiles.get(path) ?? "" };
}
