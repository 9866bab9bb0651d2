// Which function or class a line is in, told from indentation alone, so that it holds for any analyzer's language.

const TAB_WIDTH = 8;
/** A line can be a whole minified file. */
export const READ_CHARACTERS = 300;

/** Blank lines, brackets, comments, directives and labels in the margin open no block. */
const OPENS_NOTHING = /^\s*(?:[^\p{L}\d]*$|[)\]#*]|\/[/*])|^\w+:\s*$/u;
export const HAS_WORD = /[\p{L}\d]/u;
const COMMENT = /^\s*(?:[#*]|\/[/*])/;
const LONG_QUOTES = ['"""', "'''", "`"];
/** In lines. A mark that nothing closes so soon opened no text. */
const LONGEST_QUOTE = 300;
const CONTROL =
  /^[\s}]*(?:if|elif|elsif|else|unless|for|foreach|while|do|loop|switch|select|match|case|when|default|try|catch|except|rescue|finally|with|using|begin)\b/;
const CALLED =
  /(?<![\w$])(?!(?:function|func|fn|async)\b)([\w$]+)["']?\s*(?:[:=]\s*(?:async\s*)?(?:function\s*)?)?\(/;
const DECLARED = /(?<![\w$])([\w$]+)["']?\s*(?:[:={<]|extends\b|implements\b|$)/;
const TITLE = /^\s*["'`]([^"'`]*)/;

export const indentOf = (line: string): number =>
  (/^[ \t]*/.exec(line)?.[0] ?? "").replaceAll("\t", " ".repeat(TAB_WIDTH)).length;

export type Definition = { index: number; indent: number; name: string; outer: Definition | undefined };

/** For each line, the innermost definition that holds it. */
export function definitionsOf(file: string[]): (Definition | undefined)[] {
  const open: { indent: number; inside: () => Definition | undefined }[] = [];
  const quoted = quotedLines(file);
  return file.map((whole, index) => {
    const line = whole.slice(0, READ_CHARACTERS);
    if (quoted.has(index)) return open.at(-2)?.inside();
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

/** The lines that continue a text of several lines, whose indentation means nothing. */
function quotedLines(file: string[]): Set<number> {
  const quoted = new Set<number>();
  const hasOdd = (line: string, mark: string) => line.split(mark).length % 2 === 0;
  for (const [index, line] of file.entries()) {
    const mark = !quoted.has(index) && !COMMENT.test(line) && LONG_QUOTES.find((mark) => hasOdd(line, mark));
    if (!mark) continue;
    const last = file.slice(index + 1, index + LONGEST_QUOTE).findIndex((next) => hasOdd(next, mark));
    for (let offset = 0; offset <= last; offset++) quoted.add(index + 1 + offset);
  }
  return quoted;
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

/** The indexes of its lines that have words. `holders` is what `definitionsOf` gave for the file. */
export function bodyOf(
  file: string[],
  holders: (Definition | undefined)[],
  definition: Definition,
): number[] {
  const body: number[] = [];
  for (let at = definition.index + 1; at < file.length; at++) {
    const line = file[at] ?? "";
    if ([...outwardsFrom(holders[at])].includes(definition)) {
      if (HAS_WORD.test(line)) body.push(at);
    } else if (!OPENS_NOTHING.test(line.slice(0, READ_CHARACTERS))) break;
  }
  return body;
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
      if (!HAS_WORD.test(line)) continue;
      if (step > 0 && within && indentOf(line) <= within.indent) return;
      found.push(at);
    }
  };
  walk(-1, most.above);
  walk(1, found.length + most.below);
  return found;
}
