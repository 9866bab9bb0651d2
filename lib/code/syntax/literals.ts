import { holdsValue } from "@/lib/code/outline";
import type { Captures } from "./captures";
import type { Range } from "./model";
import { otherBracket } from "./raw-text";

/** A variable that is set to a function literal is a function, and one that is set to an object has its members. */
export function nameLiterals({ declared: all, scopes, text, facts }: Captures): void {
  const literals = new Map<number, (typeof scopes)[number]>();
  for (const scope of scopes) if (scope.kind !== "block") literals.set(scope.from, scope);

  for (const declared of all.values()) {
    const { value, kind } = declared;
    const literal =
      value?.step === "" && holdsValue(kind) && kind !== "parameter" ? literals.get(value.from) : undefined;
    const isWhole = literal !== undefined && literal.to === value?.to;
    const parameters = isWhole && literal.kind === "function" ? parametersOf(literal, text) : null;
    // `module.exports = a` declares nothing, and nor does it rename a function that has a name.
    const hasOwnName = parameters && /function[\s*]+\w/.test(text.slice(literal?.from, parameters.from));
    const isMain =
      declared.whole.from < declared.from && facts.exports?.has(text.slice(declared.whole.from, declared.to));
    if (isMain && (!isWhole || hasOwnName)) all.delete(declared.from);
    if (!isWhole) continue;
    Object.assign(declared, { body: literal, value: null, parameters });
    if (parameters) declared.kind = "function";
  }
}

function parametersOf({ from, to }: Range, text: string): Range {
  const alone = /^(?:async\s+)?(\w+)\s*=>/d.exec(text.slice(from, to))?.indices?.[1];
  if (alone) return { from: from + alone[0], to: from + alone[1] };
  const open = text.indexOf("(", from);
  return open < 0 || open > to
    ? { from, to: from }
    : { from: open, to: Math.max(open, otherBracket(text, open) + 1) };
}
