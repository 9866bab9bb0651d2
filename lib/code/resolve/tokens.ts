import { Head, isImported, NONE, Step } from "@/lib/code/outline";
import type { ScreenFile, Token } from "@/lib/code/syntax/screen-file";
import { siteAt } from "./evaluate";
import { type Meaning, resolve } from "./resolve";
import type { Search } from "./search";
import { sure } from "./values";

/** What any name in a parsed file means, leaving local variables aside. */
export async function resolveToken(
  search: Search,
  path: string,
  screen: ScreenFile,
  token: Token,
): Promise<Meaning> {
  const { captures, scopes, expressions } = screen.parsed;
  const file = search.adopt(path, screen.outline);
  const declared = captures.declared.get(token.from);
  const own =
    declared?.kind === "extension" || token.isShorthand ? null : file.entry(declared?.index ?? NONE);
  const itself = own ? { matches: [sure(own)], isOutside: false } : null;
  // Setting a field again is a use of the first, and a prototype or an import stands for something else.
  const isSetField =
    own?.kind === "field" && (expressions.isMember(token.from) || token.text.startsWith("@"));
  if (itself && !isSetField && !own?.isBodiless && own?.kind !== "import" && !isImported(own?.value ?? ""))
    return itself;

  const within = screen.parsed.entryAround(scopes.at(token.from));
  const call = token.isCall ? captures.calls.get(token.from) : undefined;
  const role = call ? (call.step === Step.instance ? "new" : "call") : token.isType ? "type" : "any";
  const arity = call?.arity ?? NONE;
  const chain = own && !isSetField ? Head.entry + declared?.index : screen.chainOf(token);
  const meaning = await search.memo(`token ${path} ${within} ${role} ${arity} ${chain}`, () =>
    resolve(chain, { role, arity }, siteAt(search, file, file.entry(within))),
  );
  return itself && isSetField && (meaning.matches[0]?.isGuess ?? true) ? itself : meaning;
}
