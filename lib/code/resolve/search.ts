import type { CodeBase } from "@/lib/code/code-base";
import { factsOf } from "@/lib/code/facts";
import type { Facts, Manifest } from "@/lib/code/facts/facts";
import { Key } from "@/lib/code/keys";
import type { Outline } from "@/lib/code/outline";
import { foldersAbove, nearestFirst } from "@/lib/code/paths";
import { type Entry, SourceFile } from "./source-file";

const MOST_FILES = 600;
const MOST_KEYS = 120;
const MOST_FILES_FOR_A_NAME = 50;

/** Gathers what is asked for in one turn of the event loop into one request, and keeps the answers. */
function batched<Value>(fetch: (keys: string[]) => Promise<Map<string, Value>>) {
  const answers = new Map<string, Promise<Map<string, Value>>>();
  let open: { keys: string[]; answer: Promise<Map<string, Value>> } | null = null;
  function ask(key: string) {
    if (!open) {
      const keys: string[] = [];
      const answer = new Promise((resolve) => setImmediate(resolve)).then(() => {
        open = null;
        return fetch(keys);
      });
      open = { keys, answer };
    }
    open.keys.push(key);
    answers.set(key, open.answer);
    return open.answer;
  }
  return async (key: string): Promise<Value | undefined> => (await (answers.get(key) ?? ask(key))).get(key);
}

/** One question's view of a code base. It fetches nothing twice, and only so much in all. */
export class Search {
  /** False once a limit has kept something out. */
  isComplete = true;
  readonly text: (path: string) => Promise<string | undefined>;
  readonly #base: CodeBase;
  readonly #outline: (path: string) => Promise<Outline | undefined>;
  readonly #files = new Map<string, SourceFile>();
  readonly #keys = new Map<string, Promise<string[]>>();
  readonly #memos = new Map<string, unknown>();

  constructor(base: CodeBase) {
    this.#base = base;
    this.text = batched((paths) => base.texts(paths));
    this.#outline = batched((paths) => base.outlines(paths));
  }

  /** For work that never waits on itself. */
  memo<Value>(key: string, make: () => Value): Value {
    if (!this.#memos.has(key)) this.#memos.set(key, make());
    return this.#memos.get(key) as Value;
  }

  /** Takes a file that was parsed on demand, unless it is known already. */
  adopt(path: string, outline: Outline): SourceFile {
    const file = this.#files.get(path) ?? new SourceFile(path, outline);
    this.#files.set(path, file);
    return file;
  }

  async file(path: string): Promise<SourceFile | null> {
    const known = this.#files.get(path);
    if (known || !factsOf(path)) return known ?? null;
    if (this.#files.size >= MOST_FILES) {
      this.isComplete = false;
      return null;
    }
    const outline = await this.#outline(path);
    return outline ? this.adopt(path, outline) : null;
  }

  async files(paths: string[]): Promise<SourceFile[]> {
    return (await Promise.all(paths.map((path) => this.file(path)))).filter((file) => file !== null);
  }

  /** The files with a key, in one family of languages. */
  pathsWith(key: string, { family }: Facts): Promise<string[]> {
    const known = this.#keys.get(key);
    if (known) return known;
    const isSpent = this.#keys.size >= MOST_KEYS;
    if (isSpent) this.isComplete = false;
    const paths = (isSpent ? Promise.resolve([]) : this.#base.pathsWith(key)).then((all) =>
      all.filter((path) => factsOf(path)?.family === family),
    );
    this.#keys.set(key, paths);
    return paths;
  }

  /** The definitions of a name in the nearest of the accepted files, and in any that were loaded before. */
  async named(name: string, from: SourceFile, accepts?: (path: string) => boolean): Promise<Entry[]> {
    const all = await this.pathsWith(Key.defines(name), from.facts);
    const reachable = all.filter(
      (path) => !from.facts.isHidden?.(path, from.path) && (accepts?.(path) ?? true),
    );
    const paths = nearestFirst(from.path, reachable).filter(
      (path, rank) => rank < MOST_FILES_FOR_A_NAME || this.#files.has(path),
    );
    return (await this.files(paths)).flatMap((file) => file.named(name));
  }

  manifestOf(path: string, facts: Facts): Promise<Manifest | null> {
    return findManifest(path, facts, this.text);
  }
}

export async function findManifest(
  path: string,
  { modules: { manifest } }: Facts,
  read: (path: string) => Promise<string | undefined>,
): Promise<Manifest | null> {
  if (!manifest) return null;
  const folders = foldersAbove(path);
  const texts = await Promise.all(folders.map((folder) => read(folder + manifest.file)));
  for (const [depth, root] of folders.entries()) {
    const name = manifest.nameIn(texts[depth] ?? "");
    if (name) return { root, name };
  }
  return null;
}
