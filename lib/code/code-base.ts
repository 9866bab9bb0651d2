import { indexFile } from "./index-file";
import type { Outline } from "./outline";

/** A place within a name. Both numbers count from 1, and columns are in UTF-16 units. */
export type Place = { path: string; line: number; column: number };

/** The files of one version of some code. Each call may be a round trip, and the maps leave out what does not exist. */
export type CodeBase = {
  texts(paths: string[]): Promise<Map<string, string>>;
  outlines(paths: string[]): Promise<Map<string, Outline>>;
  /** The files for which `indexFile` gave this key. */
  pathsWith(key: string): Promise<string[]>;
};

/** Indexes each file when it is first needed. */
export function memoryCodeBase(files: Map<string, string>): CodeBase {
  const indexes = new Map<string, ReturnType<typeof indexFile>>();
  let pathsByKey: Promise<Map<string, string[]>> | undefined;

  function indexOf(path: string) {
    const text = files.get(path);
    if (text !== undefined && !indexes.has(path)) indexes.set(path, indexFile(path, text));
    return indexes.get(path);
  }

  async function indexAll() {
    const found = new Map<string, string[]>();
    for (const path of files.keys())
      for (const key of (await indexOf(path))?.keys ?? []) {
        if (!found.has(key)) found.set(key, []);
        found.get(key)?.push(path);
      }
    return found;
  }

  return {
    async texts(paths) {
      return new Map(
        paths.filter((path) => files.has(path)).map((path) => [path, files.get(path) as string]),
      );
    },
    async outlines(paths) {
      const found = new Map<string, Outline>();
      for (const path of paths) {
        const index = await indexOf(path);
        if (index) found.set(path, index.outline);
      }
      return found;
    },
    async pathsWith(key) {
      pathsByKey ??= indexAll();
      return (await pathsByKey).get(key) ?? [];
    },
  };
}
