import { LRUCache } from "lru-cache";
import { snippetLines } from "@/lib/finding/alert";
import type { SuppliedSource } from "@/lib/finding/supplied-source";
import { withLineFeeds } from "@/lib/finding/text";
import { filesNamedIn } from "./named-files";
import type { PathOf } from "./paths";
import type { SarifResult, SarifRun } from "./schema";

const CACHED_CHARACTERS = 16_000_000;

export type RunFile = { text: string; lines: string[]; isEmbedded: boolean };

/** Returns the function that gives the files that some results name: from the log, or else from the source. */
export function runFileReader(run: SarifRun, pathOf: PathOf, source: SuppliedSource | undefined) {
  const embedded = new Map(
    run.artifacts.flatMap((artifact) =>
      artifact?.contents?.text ? [[pathOf(artifact.location), artifact.contents.text]] : [],
    ),
  );
  const recent = new LRUCache<string, RunFile>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: ({ text }) => text.length + 1,
  });
  const exists = (path: string) => recent.has(path) || embedded.has(path) || (source?.has(path) ?? false);

  return async (results: SarifResult[]): Promise<Map<string, RunFile>> => {
    const files = new Map<string, RunFile>();
    const unread = filesNamedIn(results, run, pathOf, exists).filter((path) => {
      const file = recent.get(path);
      if (file) files.set(path, file);
      return !file;
    });
    const texts = await source?.read(unread.filter((path) => !embedded.has(path)));
    for (const path of unread) {
      const text = embedded.get(path) ?? texts?.get(path);
      if (text === undefined) continue;
      const file = { text, lines: snippetLines(withLineFeeds(text)), isEmbedded: embedded.has(path) };
      files.set(path, file);
      recent.set(path, file);
    }
    return files;
  };
}
