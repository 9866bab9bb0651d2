import fs from "node:fs";
import path from "node:path";
import { AppError, messageOf } from "@/lib/errors";
import type { ImportFile } from "@/lib/formats/read-file";
import { isFolder } from "./is-folder";

export const existsOnDisk = (name: string): boolean => fs.existsSync(name);

/**
 * A file, or every file under a folder apart from hidden ones. Each is opened only when it is read, so what cannot
 * be read fails then, and alone.
 */
export function filesAt(name: string): ImportFile[] {
  const entries = isFolder(name) ? entriesOf(name) : null;
  if (!entries) return [{ name, size: sizeOf(name), chunks: contentOf(name) }];
  return entries
    .filter((entry) => !entry.name.startsWith(".") && !isLinkToFolder(entry))
    .map((entry) => path.join(name, entry.name))
    .sort()
    .flatMap(filesAt);
}

/** Null for a folder that may not be listed. Opening it as a file then gives the cause. */
function entriesOf(folder: string): fs.Dirent[] | null {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    return null;
  }
}

function sizeOf(name: string): number | null {
  const stats = fs.existsSync(name) ? fs.statSync(name) : null;
  return stats?.isFile() ? stats.size : null;
}

// Following one could lead out of the folder, or round in a circle.
const isLinkToFolder = (entry: fs.Dirent): boolean =>
  entry.isSymbolicLink() && isFolder(path.join(entry.parentPath, entry.name));

async function* contentOf(name: string): AsyncGenerator<Uint8Array> {
  try {
    yield* fs.createReadStream(name, { highWaterMark: 256 * 1024 });
  } catch (cause) {
    const reason = fs.existsSync(name)
      ? `It cannot be read: ${messageOf(cause)}.`
      : "There is no such file or folder.";
    throw new AppError("invalid_input", reason, { cause });
  }
}
