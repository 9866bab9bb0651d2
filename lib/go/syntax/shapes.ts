import {
  type Binding,
  child,
  descendants,
  isFunction,
  isWholeFile,
  listed,
  type Node,
  namesOf,
  ownerOf,
  textOf,
  unwrap,
} from "./node";

const ASSIGNMENTS = new Set([
  "assignment_statement",
  "short_var_declaration",
  "range_clause",
  "receive_statement",
]);
const PROJECTIONS = new Set(["selector_expression", "index_expression", "slice_expression"]);

export type Parameter = { name: Node | null; type: Node | null; variadic: boolean };

/** One entry for each value of a `parameters`, `receiver` or `result` list: `a, b int` gives two. */
export function parametersOf(fn: Node, list = "parameters"): Parameter[] {
  const declared = child(fn, list);
  if (declared && declared.type !== "parameter_list")
    return [{ name: null, type: declared, variadic: false }];
  return (declared?.children ?? []).flatMap((declaration) => {
    const names = namesOf(declaration);
    const variadic = declaration.type === "variadic_parameter_declaration";
    return (names.length > 0 ? names : [null]).map((name) => ({
      name,
      type: child(declaration, "type"),
      variadic,
    }));
  });
}

/** The parameter that receives an argument. The receiver is argument -1. */
export function parameterFor(fn: Node, index: number): Parameter | null {
  if (index === -1) return parametersOf(fn, "receiver")[0] ?? null;
  const parameters = parametersOf(fn);
  const last = parameters.at(-1);
  return parameters[index] ?? (last?.variadic ? last : null);
}

type CallParts = { callee: Node; name: Node | null; receiver: Node | null; arguments: Node[] };

/** For `a.b.C(x)`, the name is `C` and the receiver is `a.b`, which may be a package. */
export function partsOf(call: Node): CallParts {
  const callee = unwrap(child(call, "function") ?? call);
  const name = callee.type === "identifier" ? callee : child(callee, "field");
  const receiver = callee.type === "selector_expression" ? child(callee, "operand") : null;
  return { callee, name, receiver, arguments: listed(call, "arguments") };
}

/** The name of a called function that the code does not declare, such as a builtin. */
export function undeclaredCallee(node: Node): string | null {
  if (node.type !== "call_expression") return null;
  const { binding } = partsOf(node).callee;
  if (!binding || node.source.surroundings?.declares(binding.name)) return null;
  return binding.declaration ? null : binding.name;
}

export function callsIn(node: Node): Node[] {
  return descendants(node).filter(({ type }) => type === "call_expression");
}

/** The operand of `x.f`, `x[i]`, `x[:]`, `*x`, `&x` or `(x)`. */
export function operandOf(node: Node): Node | null {
  if (node.type === "parenthesized_expression") return node.children[0] ?? null;
  const isPointerOperation =
    node.type === "unary_expression" && (node.operator === "*" || node.operator === "&");
  return isPointerOperation || PROJECTIONS.has(node.type) ? child(node, "operand") : null;
}

/** The `x` of `x.f[i]`. */
export function baseOf(node: Node): Node {
  const operand = operandOf(node);
  return operand ? baseOf(operand) : node;
}

/** `x.f[i]`, `x.f` and `x`. */
export function prefixesOf(place: Node): Node[] {
  const operand = operandOf(place);
  return operand ? [place, ...prefixesOf(operand)] : [place];
}

/** The whole of `x.f[i]`, given its `x`. */
export function extentOf(node: Node): Node {
  return node.parent && operandOf(node.parent) === node ? extentOf(node.parent) : node;
}

export function isAssigned(node: Node): boolean {
  const parent = node.parent;
  if (parent?.type === "inc_statement" || parent?.type === "dec_statement") return true;
  return parent?.field === "left" && ASSIGNMENTS.has(parent.parent?.type ?? "");
}

export function isAddressed(node: Node): boolean {
  return node.parent?.type === "unary_expression" && node.parent.operator === "&";
}

export function isComparedWithNil(node: Node): boolean {
  return node.parent?.type === "binary_expression" && node.parent.children.some(({ type }) => type === "nil");
}

/** Both sides of an assignment or declaration. */
export function sidesOf(statement: Node): { targets: Node[]; values: Node[] } {
  if (statement.type === "var_spec" || statement.type === "const_spec") {
    return { targets: namesOf(statement), values: listed(statement, "value") };
  }
  const assigns = statement.type === "assignment_statement" || statement.type === "short_var_declaration";
  return assigns
    ? { targets: listed(statement, "left"), values: listed(statement, "right") }
    : { targets: [], values: [] };
}

/** The expression that an assignment or declaration gives to this target alone. */
export function assignedValue(target: Node): Node | null {
  const statement = target.field === "name" ? target.parent : target.parent?.parent;
  if (!statement) return null;
  const { targets, values } = sidesOf(statement);
  return targets.length === values.length ? (values[targets.indexOf(target)] ?? null) : null;
}

/** The value that a variable is declared with, if nothing can replace it. */
export function onlyValueOf(binding: Binding | null): Node | null {
  if (!binding?.declaration || binding.uses.some((use) => isAssigned(use) || isAddressed(use))) return null;
  return assignedValue(binding.declaration);
}

export function isPackageLevel({ declaration }: Binding): boolean {
  return declaration !== null && isWholeFile(declaration) && !isFunction(ownerOf(declaration));
}

/** Whether only the statements of the declaring function can reach the variable. */
export function isPrivate(binding: Binding): boolean {
  if (!binding.declaration || isPackageLevel(binding)) return false;
  const owner = ownerOf(binding.declaration);
  return binding.uses.every((use) => ownerOf(use) === owner && !isAddressed(use));
}

export function isNamedResult(binding: Binding): boolean {
  return binding.declaration?.parent?.parent?.field === "result";
}

/** Whether two expressions name the same variable, or the same part of it. */
export function isSamePlace(one: Node | null | undefined, other: Node | null | undefined): boolean {
  if (!one || !other || one.type !== other.type) return false;
  const { binding } = baseOf(one);
  return binding !== null && binding === baseOf(other).binding && textOf(one) === textOf(other);
}
