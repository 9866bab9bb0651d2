import { indexFile } from "@/lib/code/index-file";
import { EMPTY_OUTLINE } from "@/lib/code/outline";
import type { NewOutline } from "@/lib/db/source/outlines";
import { log } from "@/lib/log";

export type TextToOutline = { path: string; digest: string; text: string };

/** A file that trips the engine gets an empty outline, so that it does not keep the rest from being searched. */
export async function outlineTexts(files: TextToOutline[]): Promise<NewOutline[]> {
  const outlines: NewOutline[] = [];
  for (const { path, digest, text } of files) {
    const indexed = await indexFile(path, text).catch((err) =>
      log.warn({ err, path }, "A file could not be indexed."),
    );
    outlines.push({
      digest,
      keys: indexed?.keys ?? [],
      data: JSON.stringify(indexed?.outline ?? EMPTY_OUTLINE),
    });
  }
  return outlines;
}
