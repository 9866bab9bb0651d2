import { factsOf } from "./facts";
import { EMPTY_OUTLINE, Flag, Key, type Outline } from "./outline";
import { aliasesIn } from "./resolve/source-file";
import { isWordCode } from "./syntax/expressions";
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

function keysOf(file: ParsedFile, outline: Outline): string[] {
  const defined = new Set<string>();
  for (const entry of file.entries) {
    if (entry.kind !== "import" && !(entry.flags & Flag.local)) defined.add(entry.name);
    if (entry.owner) defined.add(entry.owner);
  }
  const aliases = aliasesIn(outline);
  const called = new Set<string>();
  for (const call of outline.calls) for (const name of aliases(call)) called.add(name);
  const mentioned = [...wordsIn(file)].filter((word) => !defined.has(word) && !called.has(word));
  const keys = [
    ...[...defined].map(Key.defines),
    ...[...called].map(Key.calls),
    ...mentioned.map(Key.mentions),
  ];
  return keys.filter((key) => !key.includes("\0"));
}

/** The words outside comments, less those that can only be local variables. */
function wordsIn({ text, captures, expressions, scopes }: ParsedFile): Set<string> {
  const found = new Set<string>();
  const comments = captures.comments.toSorted((a, b) => b.from - a.from);
  let comment = comments.pop();
  const locals = new Set<string>();
  for (const { name, flags, kind } of captures.declared.values())
    if (flags & Flag.local && kind !== "import") locals.add(name);

  for (let at = 0; at < text.length; ) {
    const code = text.charCodeAt(at);
    if (comment && at >= comment.from) {
      at = Math.max(at, comment.to);
      comment = comments.pop();
      continue;
    }
    if (!isWordCode(code)) {
      at++;
      continue;
    }
    const from = at;
    while (isWordCode(text.charCodeAt(at))) at++;
    if (code >= 48 && code <= 57) continue;
    const word = text.slice(from, at);
    if (found.has(word)) continue;
    if (!locals.has(word) || !scopes.local(word, from) || expressions.isMember(from)) found.add(word);
  }
  return found;
}
