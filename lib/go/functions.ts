import type { Call, CallTarget, Use } from "@/lib/finding/marks";
import { type Import, importsOf } from "@/lib/go/syntax/imports";
import { child, descendants, isFunction, lastLineOf, lineOf, type Node, textOf } from "@/lib/go/syntax/node";
import { parseGo } from "@/lib/go/syntax/parse";
import { assignedValue, type Parameter, parameterFor, parametersOf } from "@/lib/go/syntax/shapes";
import { listCalls } from "./marks/calls";
import { holdingOf } from "./marks/holding";
import { markVariables } from "./marks/mark-variables";
import type { FunctionSource } from "./types";

type FunctionQuery = { code: string; firstLine: number; target: CallTarget };

/** Every function, method or named function literal in the code that could be the target of a call. */
export async function findFunctions({ code, firstLine, target }: FunctionQuery): Promise<FunctionSource[]> {
  const root = code.includes(target.name) ? await parseGo(code, firstLine) : null;
  if (!root) return [];
  const lines = code.split("\n");
  return descendants(root).flatMap((name) => {
    const fn = name.children.length === 0 && textOf(name) === target.name ? functionNamedBy(name) : null;
    return fn && accepts(fn, target) ? [describeFunction(fn, name, target, lines)] : [];
  });
}

/** A function's name is on `line` of `code`. The indexes are those of a `CallTarget`. */
type CalleeQuery = { code: string; firstLine: number; line: number; argumentIndexes: number[] };

export type CalleeMarks = { parameters: string[]; uses: Use[]; calls: Call[] };

/**
 * Marks the parameters that receive the given arguments, or every pointer parameter if none is given. Null if the
 * line names no function, method or function literal.
 */
export async function markCallee(query: CalleeQuery): Promise<CalleeMarks | null> {
  const root = await parseGo(query.code, query.firstLine);
  const [fn] = (root ? descendants(root) : [])
    .filter((name) => name.children.length === 0 && lineOf(name) === query.line)
    .flatMap((name) => functionNamedBy(name) ?? []);
  return fn ? markParameters(fn, markedParameters(fn, query.argumentIndexes)) : null;
}

/** The outermost function around a line, from its `func` to its closing brace. */
export async function enclosingFunction(
  file: string,
  line: number,
): Promise<{ startLine: number; endLine: number } | null> {
  const root = await parseGo(file);
  const fn =
    root &&
    descendants(root).find((node) => isFunction(node) && lineOf(node) <= line && line <= lastLineOf(node));
  return fn ? { startLine: lineOf(fn), endLine: lastLineOf(fn) } : null;
}

export async function fileCalls(file: string): Promise<Call[]> {
  const root = await parseGo(file);
  return root ? listCalls(root) : [];
}

export async function fileImports(file: string): Promise<Import[]> {
  const root = await parseGo(file);
  return root ? importsOf(root) : [];
}

function functionNamedBy(name: Node): Node | null {
  const fn =
    name.parent && isFunction(name.parent) && name.field === "name" ? name.parent : assignedValue(name);
  return fn && isFunction(fn) ? fn : null;
}

function accepts(fn: Node, { arity, argumentIndexes }: CallTarget): boolean {
  if (argumentIndexes.includes(-1) && fn.type !== "method_declaration") return false;
  const parameters = parametersOf(fn);
  if (arity === null) return true;
  return parameters.at(-1)?.variadic ? arity >= parameters.length - 1 : arity === parameters.length;
}

function markedParameters(fn: Node, argumentIndexes: number[]): Parameter[] {
  if (argumentIndexes.length > 0) return argumentIndexes.flatMap((index) => parameterFor(fn, index) ?? []);
  return [...parametersOf(fn, "receiver"), ...parametersOf(fn)].filter(
    ({ type }) => type?.type === "pointer_type",
  );
}

function markParameters(fn: Node, marked: Parameter[]): CalleeMarks {
  const parameters = new Map(marked.map((parameter) => [parameter.name?.binding, parameter]));
  const requests = [...parameters].flatMap(([variable, parameter]) =>
    variable ? [{ variable, region: fn, ...holdingOf(parameter) }] : [],
  );
  return {
    parameters: requests.map(({ variable }) => variable.name),
    ...markVariables(child(fn, "body") ?? fn, requests),
  };
}

function describeFunction(fn: Node, name: Node, target: CallTarget, lines: string[]): FunctionSource {
  const { firstLine } = fn.source;
  const start = docCommentStart(lines, lineOf(name.parent === fn ? fn : name) - firstLine);
  const endLine = lastLineOf(fn);
  return {
    name: target.name,
    receiver: textOf(parameterFor(fn, -1)?.type) || null,
    startLine: firstLine + start,
    endLine,
    code: `${lines.slice(start, endLine - firstLine + 1).join("\n")}\n`,
    ...markParameters(fn, markedParameters(fn, target.argumentIndexes)),
  };
}

function docCommentStart(lines: string[], declarationIndex: number): number {
  let start = declarationIndex;
  if (lines[start - 1]?.trimEnd().endsWith("*/")) {
    const opening = lines.slice(0, start).findLastIndex((line) => line.includes("/*"));
    return lines[opening]?.trimStart().startsWith("/*") ? opening : start;
  }
  while (lines[start - 1]?.trimStart().startsWith("//")) start--;
  return start;
}
