import { lineAt, lineStartsOf } from "@/lib/go/syntax/node";
import { type Range, splitStatements } from "./statements";

/** A function or method, or one spec of a `type`, `var` or `const` declaration, without that keyword. */
export type Declared = Range & {
  keyword: "func" | "type" | "var" | "const";
  /** A method goes by `Type.Method`. */
  names: string[];
  line: number;
};

type ImportSpec = { alias: string | null; path: string };

export type Outline = {
  packageName: string | null;
  imports: ImportSpec[];
  declarations: Declared[];
  /** Every statement of the file, in order. */
  statements: Range[];
  /** The offset of the first statement that cannot stand where it does. */
  strayAt: number | null;
};

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const KEYWORD = /^(package|import|func|type|var|const)\b\s*/;
const NAMES = new RegExp(String.raw`^${NAME}(?:\s*,\s*${NAME})*`, "u");
const PLAIN_NAME = /^\w+(?=[([]|[ \t]+[\w=*[]|$)/;
const METHOD = new RegExp(String.raw`^\([^)]*?(${NAME})\s*(?:\[[^\]]*\])?[\s,)]*\)\s*(${NAME})`, "u");
const IMPORT = /^([^\s"`]+)?\s*["`](.*)["`]$/;
const COMMENTS = /\/\*.*?\*\/|\/\/[^\n]*/gs;
const LONGEST_HEAD = 400;

/** Lists what a file declares, without parsing it. */
export function outlineOf(text: string): Outline {
  const statements = splitStatements(text, { start: 0, end: text.length });
  const outline: Outline = { packageName: null, imports: [], declarations: [], statements, strayAt: null };
  const headOf = ({ start, end }: Range) => text.slice(start, Math.min(end, start + LONGEST_HEAD));
  const wordsOf = (range: Range) => headOf(range).replace(COMMENTS, " ").trim();
  const lines = { lineStarts: lineStartsOf(text), firstLine: 1 };
  const declare = (keyword: Declared["keyword"], range: Range) => {
    const { start, end } = range;
    const name = PLAIN_NAME.exec(headOf(range))?.[0];
    const names = (name ? [name] : namesIn(wordsOf(range))).map(detached);
    outline.declarations.push({ start, end, keyword, names, line: lineAt(lines, start) });
  };

  for (const statement of statements) {
    const [opening = "", keyword] = KEYWORD.exec(headOf(statement)) ?? [];
    const rest = { start: statement.start + opening.length, end: statement.end };
    const specs = () =>
      text[rest.start] === "(" ? splitStatements(text, { start: rest.start + 1, end: rest.end - 1 }) : [rest];
    if (!keyword || (keyword === "package") !== (statement === statements[0]))
      outline.strayAt ??= statement.start;
    else if (keyword === "package") outline.packageName = detached(wordsOf(rest));
    else if (keyword === "import")
      outline.imports.push(...specs().flatMap((spec) => importIn(wordsOf(spec))));
    else if (keyword === "func") declare(keyword, rest);
    else if (keyword === "type" || keyword === "var" || keyword === "const")
      for (const spec of specs()) declare(keyword, spec);
  }
  if (statements.length === 0) outline.strayAt = 0;
  return outline;
}

/** V8 keeps all of a text alive for the sake of a slice of it. Cutting a joined string copies just that string. */
const detached = (slice: string): string => ` ${slice}`.slice(1);

function importIn(spec: string): ImportSpec[] {
  const [, alias = null, path] = IMPORT.exec(spec) ?? [];
  return path ? [{ alias: alias && detached(alias), path: detached(path) }] : [];
}

function namesIn(head: string): string[] {
  const method = head.startsWith("(") ? METHOD.exec(head) : null;
  return method ? [`${method[1]}.${method[2]}`] : (NAMES.exec(head)?.[0].split(/\s*,\s*/) ?? []);
}
