import type { Span } from "@/lib/finding/marks";
import type { CodeBase, Place } from "./code-base";
import { hashOf, Key } from "./keys";
import { isImported } from "./outline";
import { nearestFirst } from "./paths";
import { Score } from "./resolve/rank";
import { resolveCall } from "./resolve/resolve";
import { Search } from "./resolve/search";
import type { Entry } from "./resolve/source-file";
import { resolveToken } from "./resolve/tokens";
import type { Match } from "./resolve/values";
import type { Declared } from "./syntax/model";
import { type ScreenFile, screenFile, type Token } from "./syntax/screen-file";

const MOST_FILES = 60;
const FILES_AT_ONCE = 15;
const MOST_CALLS_IN_A_FILE = 100;
/** How much of other files is parsed on demand. The rest give only their calls, which their outlines have. */
const MOST_CHARACTERS = 250_000;

export type UseInFile = Span & { path: string };

type Sought = {
  search: Search;
  token: Token;
  isMember: boolean;
  local: Declared | null;
  /** Null for a name from outside the code. */
  entry: Entry | null;
};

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

  const local = own.localOf(token);
  // A constructor's parameter can be a field as well.
  const field = local && own.parsed.entries.find(({ from, kind }) => from === local.from && kind === "field");
  const entry = local
    ? field && search.adopt(path, own.outline).entry(field.index)
    : (await resolveToken(search, path, own, token)).matches[0]?.entry;
  const sought = { search, token, isMember: isMember(own, token), local, entry: entry ?? null };
  const uses = await usesIn(path, own, sought);

  const others = local && !field ? [] : await pathsMentioning(token.text, path, own, search);
  let [searched, characters, isCut] = [0, 0, false];
  while (searched < Math.min(others.length, MOST_FILES) && uses.length <= limit) {
    const batch = others.slice(searched, searched + FILES_AT_ONCE);
    searched += batch.length;
    const texts = characters < MOST_CHARACTERS * 0.9 ? await Promise.all(batch.map(search.text)) : [];
    const found = batch.map(async (file, index) => {
      const text = texts[index];
      const fits = text !== undefined && characters + text.length <= MOST_CHARACTERS;
      characters += fits ? text.length : 0;
      isCut ||= !fits;
      const screen = fits ? await screenFile(file, text) : null;
      return screen ? usesIn(file, screen, sought) : callsIn(file, sought);
    });
    uses.push(...(await Promise.all(found)).flat());
  }
  return {
    uses: uses.slice(0, limit),
    isComplete: search.isComplete && !isCut && searched === others.length && uses.length <= limit,
  };
}

async function pathsMentioning(
  name: string,
  path: string,
  { parsed }: ScreenFile,
  search: Search,
): Promise<string[]> {
  // Mentions are plain words, with no sigil.
  const word = name.replace(/^[@#~]+|[?!]$/g, "");
  const all = new Set([
    ...[name, word].flatMap((key) => [Key.defines(key), Key.calls(key)]),
    Key.mentions(hashOf(word)),
  ]);
  const lists = await Promise.all([...all].map((key) => search.pathsWith(key, parsed.facts)));
  return nearestFirst(path, [...new Set(lists.flat())]).filter((other) => other !== path);
}

const isMember = ({ parsed }: ScreenFile, { from, isLabel }: Token) =>
  isLabel || parsed.expressions.isMember(from);

async function usesIn(path: string, screen: ScreenFile, sought: Sought): Promise<UseInFile[]> {
  const tokens = screen.tokens.filter(({ text }) => text === sought.token.text);
  const same = await Promise.all(tokens.map((token) => mayBeSame(path, screen, token, sought)));
  return tokens.filter((_, index) => same[index]).map((use) => ({ path, ...screen.spanOf(use) }));
}

async function callsIn(path: string, { search, token: { text }, entry }: Sought): Promise<UseInFile[]> {
  const file = await search.file(path);
  if (!file) return [];
  const calls = file
    .callsOf([text])
    .filter(([name]) => name === text)
    .slice(0, MOST_CALLS_IN_A_FILE);
  const meanings = await Promise.all(calls.map((call) => resolveCall(search, file, call)));
  return calls
    .filter((_, index) => (entry ? isAmong(entry, meanings[index] ?? []) : meanings[index]?.length === 0))
    .map(([, line, column]) => ({ path, line, start: column - 1, end: column - 1 + text.length }));
}

async function mayBeSame(path: string, screen: ScreenFile, token: Token, sought: Sought): Promise<boolean> {
  const { entry } = sought;
  const local = screen.localOf(token);
  if (token === sought.token || (local && local === sought.local)) return true;
  if (local ? sought.local || !isImported(screen.parsed.chainOf(local)) : sought.local && !entry)
    return false;

  const { matches, isOutside } = await resolveToken(sought.search, path, screen, token);
  const [best] = matches;
  if (!entry) return (best?.isGuess ?? true) && isMember(screen, token) === sought.isMember;
  return best ? isAmong(entry, matches) : !isOutside && entry.owner !== "";
}

function isAmong(entry: Entry, matches: Match[]): boolean {
  const [best] = matches;
  return matches.some(({ entry: other, score }) => {
    if (best && !best.isGuess && best.score - score >= Score.nearest) return false;
    const isAlternative =
      other.file === entry.file && other.owner === entry.owner && other.name === entry.name && !other.isLocal;
    const isConstructor = other.owner === entry.name && other.name === entry.name;
    return other === entry || isAlternative || isConstructor;
  });
}
