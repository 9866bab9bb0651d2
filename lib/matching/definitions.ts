// Which function or class a line is in, told from indentation alone, so that it holds for any analyzer's language.

const TAB_WIDTH = 8;
/** A line can be a whole minified file. */
const READ_CHARACTERS = 300;

/** Blank lines, brackets, comments, directives and labels in the margin open no block. */
const OPENS_NOTHING = /^\s*(?:[^\p{L}\d]*$|[)\]#*]|\/[/*])|^\w+:\s*$/u;
const CONTROL =
  /^[\s}]*(?:if|elif|elsif|else|unless|for|foreach|while|do|loop|switch|select|match|case|when|default|try|catch|except|rescue|finally|with|using|begin)\b/;
const CALLED =
  /(?<![\w$])(?!(?:function|func|fn|async)\b)([\w$]+)\s*(?:[:=]\s*(?:async\s*)?(?:function\s*)?)?\(/;
const DECLARED = /(?<![\w$])([\w$]+)["']?\s*(?:[:={<]|extends\b|implements\b|$)/;
const TITLE = /^\s*["'`]([^"'`]*)/;

export const indentOf = (line: string): number =>
  (/^[ \t]*/.exec(line)?.[0] ?? "").replaceAll("\t", " ".repeat(TAB_WIDTH)).length;

export type Definition = { index: number; indent: number; name: string; outer: Definition | undefined };

/** For each line, the innermost definition that holds it. */
export function definitionsOf(file: string[]): (Definition | undefined)[] {
  const open: { indent: number; inside: () => Definition | undefined }[] = [];
  return file.map((whole, index) => {
    const line = whole.slice(0, READ_CHARACTERS);
    if (OPENS_NOTHING.test(line)) return open.findLast(({ indent }) => indent < indentOf(line))?.inside();
    const indent = indentOf(line);
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const outer = open.at(-1)?.inside();
    let own: Definition | undefined;
    // Most lines open nothing, so a name is worked out only when it is asked for.
    const inside = () => {
      own ??= CONTROL.test(line) ? outer : { index, indent, name: nameIn(line), outer };
      return own;
    };
    open.push({ indent, inside });
    return outer;
  });
}

/** A callback is known by the text that comes with it, as in `app.get("/ping", …)`. */
function nameIn(line: string): string {
  const called = CALLED.exec(line);
  if (!called) return DECLARED.exec(line.trimEnd())?.[1] ?? line.trim();
  return `${called[1]} ${TITLE.exec(line.slice(called.index + called[0].length))?.[1] ?? ""}`;
}

/** From the innermost outwards. */
export function* outwardsFrom(definition: Definition | undefined): Generator<Definition> {
  for (let next = definition; next; next = next.outer) yield next;
}

/** The innermost definition around one line that is not also around another. */
export function lostDefinition(before: Definition | undefined, after: Definition | undefined) {
  const names = new Set([...outwardsFrom(after)].map(({ name }) => name));
  return [...outwardsFrom(before)].find(({ name }) => !names.has(name));
}

/** The indexes of the nearest lines with words, above and below a line. With a definition, only those in its body. */
export function neighboursOf(
  file: string[],
  index: number,
  within: Definition | undefined,
  most: { above: number; below: number },
): number[] {
  const found: number[] = [];
  const walk = (step: number, wanted: number) => {
    for (let at = index + step; found.length < wanted && at > (within?.index ?? -1); at += step) {
      const line = file[at];
      if (line === undefined) return;
      if (!/[\p{L}\d]/u.test(line)) continue;
      if (step > 0 && within && indentOf(line) <= within.indent) return;
      found.push(at);
    }
  };
  walk(-1, most.above);
  walk(1, found.length + most.below);
  return found;
}
