import fs from "node:fs";
import path from "node:path";
import { AppError } from "@/lib/errors";
import { LIMITS } from "@/lib/finding/limits";
import { isFolder } from "./is-folder";

/** Returns a reader of the text files in a folder. No path or link leads it outside, or into git's own files. */
export function sourceFolder(folder: string): (name: string) => string | undefined {
  if (!isFolder(folder)) {
    throw new AppError("invalid_input", `--source: there is no folder ${folder}.`);
  }
  const root = fs.realpathSync(folder);
  return (name) => {
    try {
      const file = fs.realpathSync(path.join(root, name));
      const parts = path.relative(root, file).toLowerCase().split(path.sep);
      if (parts.includes("..") || parts.includes(".git")) return undefined;
      const stats = fs.statSync(file);
      return stats.isFile() && stats.size <= LIMITS.sourceFileBytes
        ? new TextDecoder().decode(fs.readFileSync(file))
        : undefined;
    } catch {
      // A log may name anything. The import says how many results were left without source.
      return undefined;
    }
  };
}
