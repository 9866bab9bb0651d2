import {
  type Binding,
  child,
  descendants,
  isFunction,
  isWholeFile,
  listed,
  type Node,
  namesOf,
  type Surroundings,
  textOf,
} from "./node";

type Scope = { names: Map<string, Binding>; outer: Scope | null };

const OPENS_SCOPE = new Set([
  "block",
  "if_statement",
  "for_statement",
  "expression_switch_statement",
  "expression_case",
  "type_case",
  "default_case",
  "communication_case",
  "function_type",
  "method_elem",
]);
// Without types, `handlers[i](x)` parses as a generic type, so a variable can appear as any of these.
const NAMES = new Set(["identifier", "type_identifier", "package_identifier"]);
const SPECS = new Set(["var_spec", "const_spec", "type_spec", "type_alias"]);
const KEYED_BY_VALUE = new Set(["map_type", "slice_type", "array_type", "implicit_length_array_type"]);

/** A name that the parsed text does not declare. Its declaration is looked for only when it is wanted. */
class FreeName implements Binding {
  readonly uses: Node[] = [];
  #declaration: Node | null | undefined;

  constructor(
    readonly name: string,
    private readonly surroundings: Surroundings | null,
  ) {}

  get declaration(): Node | null {
    if (this.#declaration === undefined)
      this.#declaration = this.surroundings?.declarationOf(this.name) ?? null;
    return this.#declaration;
  }
}

/** Sets `binding` on every identifier, by Go's scoping rules. */
export function bindNames(root: Node): void {
  const packageScope = open({ names: new Map(), outer: null });
  const wholeFile = isWholeFile(root);
  for (const node of root.children) {
    if (node.type === "function_declaration") declare(child(node, "name"), packageScope);
    else if (wholeFile || node.type === "type_declaration") hoist(node, packageScope);
  }
  visitAll(root.children, packageScope);
}

function hoist(node: Node, scope: Scope): void {
  if (SPECS.has(node.type)) for (const name of namesOf(node)) declare(name, scope);
  else if (/^(var|const|type)_(declaration|spec_list)$/.test(node.type)) {
    for (const spec of node.children) hoist(spec, scope);
  }
}

function open(outer: Scope): Scope {
  return { names: new Map(), outer };
}

function declare(name: Node | null, scope: Scope): void {
  const text = textOf(name);
  if (!name || name.binding || text === "_") return;
  name.binding = { name: text, declaration: name, uses: [] };
  scope.names.set(text, name.binding);
}

function refer(node: Node, scope: Scope): void {
  const name = textOf(node);
  if (node.binding || name === "_") return;
  const holder = scopeOf(name, scope);
  node.binding = holder.names.get(name) ?? new FreeName(name, node.source.surroundings);
  holder.names.set(name, node.binding);
  node.binding.uses.push(node);
}

function scopeOf(name: string, scope: Scope): Scope {
  return scope.outer && !scope.names.has(name) ? scopeOf(name, scope.outer) : scope;
}

function noteKey(node: Node, scope: Scope): void {
  const binding = scopeOf(textOf(node), scope).names.get(textOf(node));
  if (!binding) return;
  binding.keys ??= [];
  binding.keys.push(node);
}

function visitAll(nodes: Node[], scope: Scope): void {
  for (const node of nodes) visit(node, scope);
}

function visitExcept(node: Node, field: string, scope: Scope): void {
  for (const part of node.children) if (part.field !== field) visit(part, scope);
}

function visit(node: Node, scope: Scope): void {
  if (NAMES.has(node.type)) {
    if (!isFieldName(node)) refer(node, scope);
    else if (node.parent?.field === "key") noteKey(node, scope);
  } else if (isFunction(node)) visitFunction(node, open(scope));
  else if (node.type === "type_switch_statement") visitTypeSwitch(node, open(scope));
  else if (node.operator === ":=") visitShortDeclaration(node, scope);
  else if (node.type === "type_spec" || node.type === "type_alias") {
    // A type may refer to itself, and keeps its parameters to itself.
    declare(child(node, "name"), scope);
    visitExcept(node, "name", open(scope));
  } else if (node.type === "type_parameter_list") {
    for (const name of node.children.flatMap(namesOf)) declare(name, scope);
    visitAll(node.children, scope);
  } else if (SPECS.has(node.type) || node.type.endsWith("parameter_declaration")) {
    visitExcept(node, "name", scope);
    for (const name of namesOf(node)) declare(name, scope);
  } else visitAll(node.children, OPENS_SCOPE.has(node.type) ? open(scope) : scope);
}

/** Parameters share the scope of the body, so `:=` there assigns to them instead of hiding them. */
function visitFunction(node: Node, scope: Scope): void {
  const receiver = child(node, "receiver");
  // The `T` of `func (s *Stack[T])` is declared there.
  for (const part of receiver ? descendants(receiver) : [])
    if (part.parent?.type === "type_elem") declare(part, scope);
  visitExcept(node, "body", scope);
  visitAll(listed(node, "body"), scope);
}

function visitShortDeclaration(node: Node, scope: Scope): void {
  visitExcept(node, "left", scope);
  for (const name of listed(node, "left")) {
    if (scope.names.has(textOf(name))) refer(name, scope);
    else if (name.type === "identifier") declare(name, scope);
  }
}

function visitTypeSwitch(node: Node, scope: Scope): void {
  const clauseScope = open(scope);
  for (const part of node.children) {
    if (part.field === "alias") declare(part.children[0] ?? null, clauseScope);
    else visit(part, part.type.endsWith("_case") ? clauseScope : scope);
  }
}

/** In `T{name: x}` the key is a field, unless T is visibly a map, slice or array. */
function isFieldName(node: Node): boolean {
  if (node.parent?.type === "qualified_type") return node.field === "name";
  if (node.parent?.type !== "literal_element" || node.parent.field !== "key") return false;
  return !KEYED_BY_VALUE.has(child(node.parent.parent?.parent?.parent, "type")?.type ?? "");
}
