const WILDCARDS: Record<string, string> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };

/** Choices in braces, `**` as whole folders, or any one character. */
const PART = /\{[^{}]*,[^{}]*\}|(?<=^|\/)\*\*(?:\/|$)|./gs;

const translate = (glob: string): string =>
  glob.replace(PART, (part) =>
    part.length > 1 && part.startsWith("{")
      ? `(?:${part.slice(1, -1).split(",").map(translate).join("|")})`
      : (WILDCARDS[part] ?? part.replace(/[\\^$.+()[\]{}|]/, "\\$&")),
  );

/**
 * A regular expression, which Postgres reads too, for the paths that a glob names. One that ends in a plain name also
 * names all under it. Square brackets stand for themselves, since web frameworks name folders with them.
 */
export function globPattern(glob: string): string {
  const bare = glob.replace(/^(?:\.\/)+/, "").replace(/(?:(?<=^|\/)\*\*\/)+/g, "**/");
  if (bare.endsWith("/")) return `^${translate(bare)}`;
  return `^${translate(bare)}${/[*?][^/]*$/.test(bare) ? "$" : "(?:/|$)"}`;
}
