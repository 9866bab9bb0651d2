/** Its files go by their paths within it. Each is opened only if it is needed. */
export type ChosenFolder = { name: string; files: Map<string, () => Promise<File>> };

export type Chosen = { files: File[]; folders: ChosenFolder[] };

const isGits = (path: string) => /(?:^|\/)\.git(?:\/|$)/i.test(path);

/** What a folder picker gives, in which each path starts with the folder's own name. */
export function fromPicker(files: File[]): Chosen {
  const name = files[0]?.webkitRelativePath.split("/")[0];
  if (name === undefined) return { files: [], folders: [] };
  const inside = files.map(
    (file) => [file.webkitRelativePath.slice(name.length + 1), async () => file] as const,
  );
  return { files: [], folders: [{ name, files: new Map(inside.filter(([path]) => !isGits(path))) }] };
}

const isFolder = (entry: FileSystemEntry): entry is FileSystemDirectoryEntry => entry.isDirectory;

const fileOf = (entry: FileSystemEntry) =>
  new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));

export async function fromDrop(entries: FileSystemEntry[]): Promise<Chosen> {
  const files = await Promise.all(entries.filter((entry) => !isFolder(entry)).map(fileOf));
  const folders = entries.filter(isFolder).map(async (entry) => {
    const folder: ChosenFolder = { name: entry.name, files: new Map() };
    await collect(entry, "", folder.files);
    return folder;
  });
  return { files, folders: await Promise.all(folders) };
}

async function collect(folder: FileSystemDirectoryEntry, prefix: string, files: ChosenFolder["files"]) {
  const reader = folder.createReader();
  const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    for (const entry of entries.filter(({ name }) => !isGits(name))) {
      if (isFolder(entry)) await collect(entry, `${prefix}${entry.name}/`, files);
      else files.set(prefix + entry.name, () => fileOf(entry));
    }
  }
}
