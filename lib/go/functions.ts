import type { Call, Use } from "@/lib/finding/marks";
import { child, descendants, isFunction, lineOf, type Node } from "@/lib/go/syntax/node";
import { parseGo } from "@/lib/go/syntax/parse";
import { assignedValue, type Parameter, parameterFor, parametersOf } from "@/lib/go/syntax/shapes";
import { holdingOf } from "./marks/holding";
import { markVariables } from "./marks/mark-variables";

/** A function's name is on `line` of `code`. The indexes are those of a `Call`. */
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

function functionNamedBy(name: Node): Node | null {
  const fn =
    name.parent && isFunction(name.parent) && name.field === "name" ? name.parent : assignedValue(name);
  return fn && isFunction(fn) ? fn : null;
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
