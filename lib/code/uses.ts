import type { Span } from "@/lib/finding/marks";
import type { CodeBase, Place } from "./code-base";
import { Key } from "./outline";
import { nearestFirst } from "./paths";
import { Search } from "./resolve/search";
import { resolveToken } from "./resolve/tokens";
import { type ScreenFile, screenFile, type Token } from "./syntax/screen-file";

const MOST_FILES = 60;
const FILES_AT_ONCE = 15;
/** Other files are parsed on demand, at roughly a megabyte a second. */
const MOST_CHARACTERS = 600_000;

export type UseInFile = Span & { path: string };

/** The uses of the name at a place, in its own file and then in the nearest others. */
export async function findUses(
  base: CodeBase,
  { path, line, column }: Place,
  limit: number,
): Promise<{ uses: UseInFile[]; isComplete: boolean }> {
  const search = new Search(base);
  const own = await screenFile(path, (await search.text(path)) ?? "");
  const token = own?.tokenAt(line, column);
  if (!own || !token) return { uses: [], isComplete: true };
  const namesakes = (screen: ScreenFile) => screen.tokens.filter(({ text }) => text === token.text);

  const local = own.localOf(token);
  if (local) {
    const uses = namesakes(own).filter((other) => own.localOf(other) === local);
    return {
      uses: uses.slice(0, limit).map((use) => ({ path, ...own.spanOf(use) })),
      isComplete: uses.length <= limit,
    };
  }

  const meaning = await resolveToken(search, path, own, token);
  const [best] = meaning.matches;
  const isMember = (screen: ScreenFile, { from, isLabel }: Token) =>
    isLabel || screen.parsed.expressions.isMember(from);
  async function isSame(file: string, screen: ScreenFile, other: Token): Promise<boolean> {
    if (other === token && file === path) return true;
    const otherLocal = screen.localOf(other);
    if (otherLocal && !screen.parsed.chainOf(otherLocal).startsWith(">")) return false;
    const { matches, isOutside } = await resolveToken(search, file, screen, other);
    if (!best)
      return (
        (matches[0]?.isGuess ?? true) &&
        isMember(screen, other) === isMember(own as ScreenFile, token as Token)
      );
    if (matches.length === 0) return !isOutside && best.entry.owner !== "";
    const rivals = matches[0]?.isGuess
      ? matches
      : matches.filter(({ score }) => score > (matches[0]?.score ?? 0) - 1);
    return rivals.some(
      ({ entry }) =>
        entry === best.entry ||
        (entry.owner === best.entry.owner &&
          entry.name === best.entry.name &&
          entry.file === best.entry.file) ||
        (entry.owner === entry.name && entry.name === best.entry.name),
    );
  }
  async function usesIn(file: string, screen: ScreenFile | null): Promise<UseInFile[]> {
    if (!screen) return [];
    const tokens = namesakes(screen);
    const same = await Promise.all(tokens.map((other) => isSame(file, screen, other)));
    return tokens.filter((_, index) => same[index]).map((use) => ({ path: file, ...screen.spanOf(use) }));
  }

  const keys = [
    Key.defines(token.text),
    Key.calls(token.text),
    Key.mentions(token.text.replace(/^[@#]+|[?!]$/g, "")),
  ];
  const lists = await Promise.all(keys.map((key) => search.pathsWith(key, own.parsed.facts)));
  const waiting = nearestFirst(path, [...new Set(lists.flat())]).filter((other) => other !== path);
  const uses = await usesIn(path, own);
  let [files, characters] = [0, 0];
  const hasRoom = () => files < MOST_FILES && characters < MOST_CHARACTERS && uses.length <= limit;
  while (files < waiting.length && hasRoom()) {
    const batch = waiting.slice(files, files + FILES_AT_ONCE);
    const texts = await Promise.all(batch.map(search.text));
    const found: Promise<UseInFile[]>[] = [];
    for (const [index, file] of batch.entries()) {
      if (!hasRoom()) break;
      const text = texts[index] ?? "";
      files++;
      characters += text.length;
      found.push(screenFile(file, text).then((screen) => usesIn(file, screen)));
    }
    uses.push(...(await Promise.all(found)).flat());
  }
  return {
    uses: uses.slice(0, limit),
    isComplete: search.isComplete && files === waiting.length && uses.length <= limit,
  };
}
