import type { CodeBase, Place } from "./code-base";
import { isCallable, isImported, type Kind, NONE } from "./outline";
import { siteAt } from "./resolve/evaluate";
import { ownMembers } from "./resolve/parts";
import { near } from "./resolve/rank";
import { resolve, resolveCall } from "./resolve/resolve";
import { Search } from "./resolve/search";
import type { Entry } from "./resolve/source-file";
import { resolveToken } from "./resolve/tokens";
import { bestFirst, distinct, guessed, type Match } from "./resolve/values";
import { Extents } from "./syntax/outline-of";
import { screenFile } from "./syntax/screen-file";
import { takes } from "./syntax/types";

const MOST_DEFINITIONS = 50;

/** The place is that of the defined name. The lines hold all of it, with its comment and decorators. */
export type Definition = Place & {
  name: string;
  kind: Kind;
  owner: string | null;
  startLine: number;
  endLine: number;
  /** Only its name and its number of parameters speak for it. */
  isGuess: boolean;
};

export function definitionOf(entry: Entry, isGuess = false): Definition {
  const { file, name, kind, owner, line, column, startLine, endLine } = entry;
  return { path: file.path, name, kind, owner: owner || null, line, column, startLine, endLine, isGuess };
}

const listed = (matches: Match[]) =>
  matches.slice(0, MOST_DEFINITIONS).map(({ entry, isGuess }) => definitionOf(entry, isGuess));

/** Where the name at a place is defined, likeliest first. Empty for a name from outside the code. */
export async function findDefinitions(base: CodeBase, { path, line, column }: Place): Promise<Definition[]> {
  const search = new Search(base);
  const file = await search.file(path);
  // A call is in the outline, so most questions need no parsing.
  const call = file?.outline.calls.find(
    ([name, callLine, start]) => callLine === line && start <= column && column < start + name.length,
  );
  if (file && call) {
    const matches = await resolveCall(search, file, call);
    const mayBeLocal = call[5] !== "" && !call[5].endsWith(`.${call[0]}`);
    if (matches.length > 0 || !mayBeLocal) return listed(matches);
  }

  const screen = await screenFile(path, (await search.text(path)) ?? "");
  const token = screen?.tokenAt(line, column);
  if (!screen || !token) return [];
  const { parsed } = screen;
  const local = screen.localOf(token);
  if (!local || local.index !== NONE || isImported(parsed.chainOf(local)))
    return listed((await resolveToken(search, path, screen, token)).matches);
  const { name, kind, from, whole } = local;
  return [
    {
      path,
      name,
      kind,
      owner: null,
      ...parsed.lines.placeAt(from),
      ...new Extents(parsed).of(whole),
      isGuess: false,
    },
  ];
}

/** The functions and methods that a name with no place may mean, as seen from a file. */
export async function findFunctionsNamed(
  base: CodeBase,
  { from, name, arity }: { from: string; name: string; arity: number | null },
): Promise<Definition[]> {
  const search = new Search(base);
  const file = await search.file(from);
  if (!file) return [];
  const usage = { role: "call", arity: arity ?? NONE } as const;
  const site = siteAt(search, file, null);
  const calls = file.outline.calls.filter(
    (call) => call[0] === name && (arity === null || call[4] === arity),
  );
  const meanings = await Promise.all([
    ...calls.slice(0, MOST_DEFINITIONS).map((call) => resolveCall(search, file, call)),
    resolve(name, usage, site).then(({ matches }) => matches),
  ]);
  const known = meanings.flat().filter(({ isGuess }) => !isGuess);
  const namesakes = near([...file.named(name), ...(await search.named(name, file))], usage, site);
  const all = [...known, ...bestFirst(namesakes).map(guessed)].filter(
    ({ entry }) => isCallable(entry.kind) && (arity === null || takes(entry.details, arity)),
  );
  const once = distinct(all);
  const bodies = once.filter(({ entry }) => !entry.isBodiless);
  return listed(bodies.length > 0 ? bodies : once);
}

/** A type's methods, from its own file and then from others. */
export async function findMembers(base: CodeBase, type: Definition): Promise<Definition[]> {
  const search = new Search(base);
  const entry = (await search.file(type.path))?.named(type.name).find(({ line }) => line === type.line);
  const methods = (entry ? await ownMembers(entry, search) : []).filter(({ kind }) => isCallable(kind));
  const withBody = new Set(methods.filter(({ isBodiless }) => !isBodiless).map(({ name }) => name));
  return methods
    .filter(({ name, isBodiless }) => !isBodiless || !withBody.has(name))
    .map((method) => definitionOf(method));
}
