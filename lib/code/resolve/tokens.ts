import { NONE } from "@/lib/code/outline";
import type { ScreenFile, Token } from "@/lib/code/syntax/screen-file";
import { type Meaning, resolve, siteAt } from "./resolve";
import type { Search } from "./search";
import { sure } from "./values";

/** What any name in a parsed file means, leaving local variables aside. */
export async function resolveToken(
  search: Search,
  path: string,
  screen: ScreenFile,
  token: Token,
): Promise<Meaning> {
  const { parsed } = screen;
  const file = search.adopt(path, screen.outline);
  const declared = parsed.captures.declared.get(token.from);
  const entry = declared && file.entry(parsed.entries.get(declared) ?? NONE);
  const within = parsed.entryAround(parsed.scopes.at(token.from));
  const site = siteAt(search, file, file.entry(within));
  const role = token.isCall ? "call" : token.isType ? "type" : "any";
  const arity = token.isCall ? (parsed.captures.calls.get(token.from)?.arity ?? NONE) : NONE;

  const isOwnDefinition =
    entry &&
    entry.kind !== "extension" &&
    entry.kind !== "field" &&
    entry.kind !== "import" &&
    !entry.isBodiless &&
    !entry.value.startsWith(">");
  if (isOwnDefinition) return { matches: [sure(entry)], isOutside: false };
  const chain =
    entry && entry.kind !== "extension" && !parsed.expressions.isMember(token.from)
      ? `=${parsed.entries.get(declared)}`
      : screen.chainOf(token);
  const meaning = await search.memo(`token ${path} ${within} ${role} ${arity} ${chain}`, () =>
    resolve(chain, { role, arity }, site),
  );
  return meaning.matches.length === 0 && entry?.kind === "field"
    ? { matches: [sure(entry)], isOutside: false }
    : meaning;
}
