import { LRUCache } from "lru-cache";
import { factsOf } from "@/lib/code/facts";
import type { Outline } from "@/lib/code/outline";
import { codeLanguageOf } from "@/lib/finding/code-language";
import { lastAtOrBefore } from "./lines";
import { type Declared, nearest, type Range } from "./model";
import { rangeOf } from "./nodes";
import { isCall, outlineOf } from "./outline-of";
import { withParsed } from "./parse";
import type { ParsedFile } from "./parsed-file";
import { namesInText } from "./raw-text";

export type Token = Range & {
  text: string;
  isCall: boolean;
  isType: boolean;
  /** A key or a named argument, which is no variable even if one has its name. */
  isLabel: boolean;
  /** A key that is also its value, as in `{ a }`. It counts as a use of the value. */
  isShorthand: boolean;
  /** For a key in a literal, the literal's type. */
  keyOf: Range | null;
};

/** A parsed file with every name in it, which the index leaves out. */
export class ScreenFile {
  readonly outline: Outline;
  readonly tokens: Token[];
  readonly #starts: number[];

  constructor(
    readonly parsed: ParsedFile,
    readonly marks: Map<string, Range[]>,
    keys: Map<number, Range>,
  ) {
    this.outline = outlineOf(parsed);
    const { calls, declared, raw } = parsed.captures;
    const startsOf = (mark: string) => new Set(marks.get(mark)?.map(({ from }) => from));
    const [types, labels, shorthands] = [startsOf("typename"), startsOf("label"), startsOf("shorthand")];
    const ranges = [
      ...["identifier", "typename"].flatMap((mark) => marks.get(mark) ?? []),
      // A symbol, an operator or `default` can be what is defined.
      ...parsed.entries.filter(({ kind }) => kind !== "import"),
      ...raw.flatMap((range) => namesInText(parsed.text, range)),
    ].sort((a, b) => a.from - b.from || b.to - a.to);

    this.tokens = [];
    for (const range of ranges) {
      // A field may be declared without its sigil.
      const { from, to } =
        declared.get(range.from + 1)?.to === range.to ? (declared.get(range.from + 1) as Range) : range;
      if (from === to || from < (this.tokens.at(-1)?.to ?? 0)) continue;
      const text = parsed.text.slice(from, to);
      const call = calls.get(from);
      this.tokens.push({
        from,
        to,
        text,
        isCall: call !== undefined && isCall(parsed, call),
        isShorthand: shorthands.has(from),
        isType: types.has(from),
        isLabel: labels.has(from),
        keyOf: keys.get(from) ?? null,
      });
    }
    this.#starts = this.tokens.map(({ from }) => from);
  }

  tokenAt(line: number, column: number): Token | null {
    const { lines } = this.parsed;
    const offset = lines.startOf(line) + column - 1;
    const token = this.tokens[lastAtOrBefore(this.#starts, offset)];
    return token && token.from <= offset && offset < token.to && lines.lineAt(offset) === line ? token : null;
  }

  spanOf({ from, to }: Range): { line: number; start: number; end: number } {
    const { line, column } = this.parsed.lines.placeAt(from);
    return { line, start: column - 1, end: column - 1 + to - from };
  }

  /** The first declaration of the local variable, parameter or function that a name means, or null. */
  localOf(token: Token): Declared | null {
    const { scopes, expressions, facts, captures } = this.parsed;
    const own = token.isShorthand ? undefined : captures.declared.get(token.from);
    if (!own && (token.isLabel || expressions.isMember(token.from))) return null;
    const local = scopes.local(token.text, token.from);
    if (!local || (own && own !== local)) return null;
    if (token.isType && !own && (local.kind === "variable" || local.kind === "parameter")) return null;
    return facts.shadowsInScope ? local : (scopes.homeOf(local).names?.get(local.name)?.[0] ?? local);
  }

  /** The chain of a name, as seen from its file's top level. */
  chainOf(token: Token): string {
    const type = token.keyOf && this.parsed.chainOfType(token.keyOf);
    if (type && !type.endsWith("<>")) return `${type}.${token.text}`;
    return token.isLabel ? `?.${token.text}` : this.parsed.chainAt(token.text, token.from, token.isType);
  }

  /** The outermost function around an offset. */
  outermostFunction(offset: number): Range | null {
    return nearest(
      this.parsed.scopes.at(offset),
      (scope) => scope.kind === "function" && !scope.parent?.function,
    );
  }
}

/** One file gets many questions in a row. The size counts characters of source. */
const recent = new LRUCache<string, { file: ScreenFile | null }>({
  maxSize: 2_100_000,
  sizeCalculation: (_, key) => key.length,
});

/** Null for another language, and for text that is too much to parse. */
export async function screenFile(path: string, text: string): Promise<ScreenFile | null> {
  const facts = factsOf(path);
  const key = `${codeLanguageOf(path)} ${text}`;
  if (!facts || recent.has(key)) return recent.get(key)?.file ?? null;
  const file = await withParsed(facts, text, (parsed, onScreen) => {
    const marks = new Map<string, Range[]>();
    const keys = new Map<number, Range>();
    for (const { captures } of onScreen()) {
      const [first, second] = captures;
      if (first?.name === "literal" && second) keys.set(second.node.startIndex, rangeOf(first.node));
      for (const { name, node } of captures) {
        if (!marks.has(name)) marks.set(name, []);
        marks.get(name)?.push(rangeOf(node));
      }
    }
    return new ScreenFile(parsed, marks, keys);
  });
  recent.set(key, { file });
  return file;
}
