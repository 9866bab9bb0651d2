import { fieldsOf, typeOfField } from "@/lib/go/syntax/members";
import { child, type Node, textOf } from "@/lib/go/syntax/node";
import { partsOf } from "@/lib/go/syntax/shapes";
import { typeOf, typeOfLiteral } from "@/lib/go/syntax/type-of";
import { behindPointer, elementOf, type GoType } from "@/lib/go/syntax/types";

const CONSTRUCTOR = /^(?:[Nn]ew|[Mm]ake|[Ww]rap|[Ww]ith)(?![a-z])/;

/**
 * Whether the result of a call out of view is likely to hold argument `index`: the callee is named like a constructor,
 * or the result becomes a part of a literal. Any result could, but marks on every error and count would hide the rest.
 */
export function mayWrap(call: Node, index: number): boolean {
  const element = call.parent?.type === "literal_element" ? call.parent : null;
  if ([typeOf(call), element && typeOfElement(element)].some((type) => type?.shape === "basic")) return false;
  return CONSTRUCTOR.test(textOf(partsOf(call).name)) || (element !== null && index >= 0);
}

function typeOfElement(element: Node): GoType | null {
  const entry = element.parent?.type === "keyed_element" ? element.parent : element;
  const literal = entry.parent && behindPointer(typeOfLiteral(entry.parent));
  if (literal?.shape !== "struct") return literal && elementOf(literal);
  const field = fieldsOf(literal).find(({ name }) => name === textOf(child(entry, "key")));
  return field ? typeOfField(field) : null;
}
