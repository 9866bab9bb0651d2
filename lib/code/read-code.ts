import type { Span, Use } from "@/lib/finding/marks";
import { type FlaggedRange, variableIn } from "./flagged-variable";
import { Flag } from "./outline";
import type { Scope } from "./syntax/model";
import { Extents } from "./syntax/outline-of";
import { type ScreenFile, screenFile } from "./syntax/screen-file";
import { usesOfVariable } from "./variable-uses";

/** Of nested callbacks with no named function around them, the outermost within this many lines is shown. */
const LONGEST_CALLBACK = 60;
/** A function literal with a name, but fewer lines than this, is shown with the function around it. */
const SHORTEST_NESTED = 5;

export type Name = Span & { text: string; isCall: boolean };

/** The line and column are those of its name, or of its start if it has none. */
export type FunctionLines = {
  name: string;
  line: number;
  column: number;
  startLine: number;
  endLine: number;
};

export type CodeFile = {
  /** Every name outside comments and strings, in order. */
  names: Name[];
  functionAround(line: number): FunctionLines | null;
  /** The variable, parameter or field that a flagged range is about. */
  variableAt(range: FlaggedRange): Name | null;
  /** A variable's uses in its function, or in the file for a wider one. */
  usesOf(name: Name): Use[];
};

/** Reads one file or a loose snippet. Null for another language, and for text that is too much to parse. */
export async function readCode(path: string, text: string): Promise<CodeFile | null> {
  const file = await screenFile(path, text);
  if (!file) return null;
  const names = file.tokens.map((token) => ({
    ...file.spanOf(token),
    text: token.text,
    isCall: token.isCall,
  }));
  return {
    names,
    functionAround: (line) => functionAround(file, line),
    variableAt(range) {
      const token = variableIn(file, range);
      return (token && names[file.tokens.indexOf(token)]) ?? null;
    },
    usesOf({ line, start }) {
      const token = file.tokenAt(line, start + 1);
      return token ? usesOfVariable(file, token) : [];
    },
  };
}

function functionAround({ parsed }: ScreenFile, line: number): FunctionLines | null {
  const { lines, scopes } = parsed;
  const extents = new Extents(parsed);
  const extentOf = (scope: Scope) => extents.of(scope.definition?.whole ?? scope);
  const around = scopes.all.filter((scope) => {
    if (scope.kind !== "function" || (scope.definition?.flags ?? 0) & Flag.bodiless) return false;
    const { startLine, endLine } = extentOf(scope);
    return startLine <= line && line <= endLine;
  });
  const lengthOf = ({ from, to }: Scope) => lines.lineAt(to) - lines.lineAt(from);
  const isInline = (scope: Scope) =>
    scope.definition?.body && scope.parent?.function && lengthOf(scope) < SHORTEST_NESTED;
  const named = around.findLast((scope) => scope.definition && !isInline(scope));
  const scope = named ?? around.find((callback) => lengthOf(callback) <= LONGEST_CALLBACK) ?? around.at(-1);
  if (!scope) return null;
  const { name = "(anonymous)", from = scope.from } = scope.definition ?? {};
  return { name, ...lines.placeAt(from), ...extentOf(scope) };
}
