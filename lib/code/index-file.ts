import { factsOf } from "./facts";
import { hashOf, hashWords, Key } from "./keys";
import { EMPTY_OUTLINE, Flag, type Outline } from "./outline";
import { aliasesIn } from "./resolve/source-file";
import { outlineOf } from "./syntax/outline-of";
import { withParsed } from "./syntax/parse";
import type { ParsedFile } from "./syntax/parsed-file";

export type { Outline };

/** Outlines and keys that were stored under another version must be made again. */
export const INDEX_VERSION = 1;

/** A file's outline, and the keys to find it by. Both depend only on its text and language. Null for other languages. */
export async function indexFile(
  path: string,
  text: string,
): Promise<{ outline: Outline; keys: string[] } | null> {
  const facts = factsOf(path);
  if (!facts) return null;
  const index = await withParsed(facts, text, (file) => {
    const outline = outlineOf(file);
    return { outline, keys: keysOf(file, outline) };
  });
  return index ?? { outline: EMPTY_OUTLINE, keys: [] };
}

function keysOf({ text, captures, entries }: ParsedFile, outline: Outline): string[] {
  const defined = new Set<string>();
  for (const { name, kind, flags, owner } of entries) {
    if (kind !== "import" && !(flags & Flag.local)) defined.add(name);
    if (owner) defined.add(owner);
  }
  const aliasOf = aliasesIn(outline);
  const called = new Set<string>();
  for (const call of outline.calls) called.add(call[0]).add(aliasOf(call));

  const mentioned = new Set<number>();
  let start = 0;
  for (const { from, to } of captures.comments) {
    hashWords(text, start, from, mentioned);
    start = to;
  }
  hashWords(text, start, text.length, mentioned);
  for (const names of [defined, called]) for (const name of names) mentioned.delete(hashOf(name));
  return [...defined].map(Key.defines).concat([...called].map(Key.calls), [...mentioned].map(Key.mentions));
}
