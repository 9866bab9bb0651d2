import { LRUCache } from "lru-cache";
import type { CodeBase } from "@/lib/code/code-base";
import { INDEX_VERSION, type Outline } from "@/lib/code/index-file";
import { findFileDigests, findFilesWithKey, findOutlines } from "@/lib/db/source/outlines";
import { codeLanguageOf } from "@/lib/finding/code-language";
import type { SourceReader } from "./source-reader";

/** By their texts' digests, so an entry is never out of date. Its size is that of the JSON. */
const recent = new LRUCache<string, Outline>({ maxSize: 10_000_000 });

/** The indexed files that a reader may show. It serves one request. */
export function storedCodeBase(reader: SourceReader): CodeBase {
  const { checkout } = reader;
  const digests = new Map<string, string | null>();
  return {
    texts: (paths) => reader.read(paths),

    async pathsWith(key) {
      const files = await findFilesWithKey(checkout, key);
      for (const { path, digest } of files) digests.set(path, digest);
      return reader.showable(files.map(({ path }) => path).filter(codeLanguageOf));
    },

    async outlines(wanted) {
      const paths = await reader.showable(wanted);
      const unknown = paths.filter((path) => !digests.has(path));
      const found = unknown.length > 0 ? await findFileDigests(checkout, unknown) : [];
      for (const path of unknown) digests.set(path, null);
      for (const { path, digest } of found) digests.set(path, digest);

      const outlines = await loadOutlines(
        checkout.projectId,
        paths.flatMap((path) => digests.get(path) ?? []),
      );
      return new Map(
        paths.flatMap((path) => {
          const outline = outlines.get(digests.get(path) ?? "");
          return outline ? [[path, outline]] : [];
        }),
      );
    },
  };
}

async function loadOutlines(projectId: number, digests: string[]): Promise<Map<string, Outline | undefined>> {
  const outlines = new Map(digests.map((digest) => [digest, recent.get(digest)]));
  const missing = digests.filter((digest) => !outlines.get(digest));
  for (const { digest, data } of missing.length > 0
    ? await findOutlines(projectId, INDEX_VERSION, missing)
    : []) {
    const outline: Outline = JSON.parse(data);
    recent.set(digest, outline, { size: data.length });
    outlines.set(digest, outline);
  }
  return outlines;
}
