import type { Step } from "@/lib/go/flow/reference";
import type { Node } from "@/lib/go/syntax/node";
import { extentOf, isAddressed, type Parameter } from "@/lib/go/syntax/shapes";
import { elementOf, type GoType, typeFrom } from "@/lib/go/syntax/types";
import type { MarkRequest } from "./mark-variables";

type Holding = Pick<MarkRequest, "form" | "path" | "isCopy">;

const COPY: Holding = { form: "storage", isCopy: true };

/** How a parameter would hold the address of its caller's variable, as far as its type and its uses show. */
export function holdingOf({ name, type: written, variadic }: Parameter): Holding {
  const type = typeFrom(written);
  const uses = name?.binding?.uses ?? [];
  const path = variadic ? pathAmong(type) : pathWithin(type, uses);
  if (path) return { form: "pointer", path };
  const isValueReceiver = written?.parent?.parent?.field === "receiver" && type.shape !== "pointer";
  const isPlainValue = type.shape === "struct" || type.shape === "array" || type.shape === "basic";
  // Hardly any code takes the address of an interface or a function, so such a type out of view is a plain value.
  const actsAsValue = type.shape === null && uses.some(isAddressed);
  return isValueReceiver || isPlainValue || actsAsValue ? COPY : { form: "pointer" };
}

/** Null unless it is a collection whose elements can hold an address. */
function pathWithin(type: GoType, uses: Node[]): Step[] | null {
  if (type.shape === "slice" || type.shape === "array" || type.shape === "map")
    return pathAmong(elementOf(type));
  const isCollection = (use: Node) =>
    use.parent?.type === "range_clause" || (use.parent?.type === "index_expression" && extentOf(use) !== use);
  return type.shape === null && uses.some(isCollection) ? ["[]"] : null;
}

function pathAmong(element: GoType, depth = 0): Step[] | null {
  if (element.shape === "basic") return null;
  if (element.shape === "struct") return ["[]", "?"];
  // One level of nesting is enough for real code, and a type may be its own element.
  if (depth > 0 || (element.shape !== "slice" && element.shape !== "map")) return ["[]"];
  const inner = pathAmong(elementOf(element), depth + 1);
  return ["[]", ...(inner ?? [])];
}
