const NONE = -1;
/** Go refuses a larger constraint too. */
const MOST_TOKENS = 1000;

/** The N of the oldest Go 1.N that can satisfy a file's `//go:build` line. Null if the line allows any, or is malformed. */
export function versionRequiredBy(text: string): number | null {
  const tokens = constraintOf(text)?.match(/&&|\|\||[\p{L}\d_.]+|\S/gu) ?? [];
  if (tokens.length > MOST_TOKENS) return null;
  const take = (token: string) => tokens[0] === token && tokens.shift();

  // Either side may satisfy an "or", and both must satisfy an "and". Under a "!" the two change places.
  function readOr(negated: boolean): number {
    const versions = [readAnd(negated)];
    while (take("||")) versions.push(readAnd(negated));
    return negated ? Math.max(...versions) : Math.min(...versions);
  }
  function readAnd(negated: boolean): number {
    const versions = [readTerm(negated)];
    while (take("&&")) versions.push(readTerm(negated));
    return negated ? Math.min(...versions) : Math.max(...versions);
  }
  function readTerm(negated: boolean): number {
    if (take("!")) return readTerm(!negated);
    if (take("(")) {
      const version = readOr(negated);
      return take(")") ? version : Number.NaN;
    }
    const tag = tokens.shift();
    if (tag === undefined) return Number.NaN;
    const release = negated ? null : /^go1(?:\.(\d+))?$/.exec(tag);
    return release ? Number(release[1] ?? 0) : NONE;
  }

  const version = readOr(false);
  return tokens.length === 0 && version > NONE ? version : null;
}

/** A constraint counts only among the comments before the package clause. */
function constraintOf(text: string): string | null {
  for (const [, comment = ""] of text.matchAll(/\s*(\/\/[^\n]*|\/\*.*?\*\/)/gsy)) {
    if (/^\/\/go:build\s/.test(comment)) return comment.slice("//go:build".length);
  }
  return null;
}
