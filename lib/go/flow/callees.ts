import { child, type Node, unwrap } from "@/lib/go/syntax/node";
import { isPackageLevel, onlyValueOf, partsOf } from "@/lib/go/syntax/shapes";
import { selectedMember } from "@/lib/go/syntax/type-of";
import { declarationOf } from "@/lib/go/syntax/types";

/**
 * The one function that a call runs: a literal, or a declaration with a body in the call's file or checkout.
 * Null unless that is sure, because the analysis treats the body as proof.
 */
export function resolveInView(call: Node): Node | null {
  const { callee, receiver } = partsOf(call);
  const member = receiver && selectedMember(callee);
  const found = member?.kind === "method" ? member.method : functionNamed(callee);
  return child(found, "body") ? found : null;
}

function functionNamed(callee: Node): Node | null {
  const declaration = declarationOf(callee)?.parent;
  if (declaration?.type === "function_declaration") return declaration;
  const value = unwrap(onlyValueOf(callee.binding) ?? callee);
  // Any other file of the package could replace a package-level variable.
  const isReplaceable = callee.binding !== null && isPackageLevel(callee.binding);
  return value.type === "func_literal" && !isReplaceable ? value : null;
}
