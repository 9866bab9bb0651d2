import type { Span } from "@/lib/finding/marks";

/** The checkout around a declaration that was parsed by itself. Each answer is null unless there is exactly one. */
export type Surroundings = {
  path: string;
  declares(name: string): boolean;
  /** The identifier that declares a package-level name. */
  declarationOf(name: string): Node | null;
  importPathOf(qualifier: string): string | null;
  exportOf(importPath: string, name: string): Node | null;
  /** One entry for each declaration of the method in this package: null for one that does not parse. */
  methodsOf(type: string, name: string): (Node | null)[];
};

export type Source = {
  text: string;
  firstLine: number;
  lineStarts: number[];
  surroundings: Surroundings | null;
  /** Some of the text is not valid Go, or is nested too deeply to be read. */
  broken: boolean;
};

/** A plain copy of a tree-sitter node, which needs no freeing. Comments and punctuation are left out. */
export type Node = {
  type: string;
  /** The role that this node plays in its parent. */
  field: string | null;
  operator: string | null;
  start: number;
  end: number;
  parent: Node | null;
  children: Node[];
  source: Source;
  /** What an identifier declares or refers to. */
  binding: Binding | null;
};

/** One named thing. Names that the code uses without declaring share a binding with no declaration. */
export type Binding = {
  name: string;
  readonly declaration: Node | null;
  uses: Node[];
  /** Each `name` in a literal `T{name: x}`, which is a use only if T turns out to be no struct. */
  keys?: Node[];
};

const FUNCTIONS = new Set(["func_literal", "function_declaration", "method_declaration"]);

export function child(node: Node | null | undefined, field: string): Node | null {
  return node?.children.find((candidate) => candidate.field === field) ?? null;
}

/** The members of a list in the given field, such as the left side of an assignment. */
export function listed(node: Node | null | undefined, field: string): Node[] {
  return child(node, field)?.children ?? [];
}

/** The names that a declaration lists: the `a` and `b` of `a, b int`. */
export function namesOf(declaration: Node): Node[] {
  return declaration.children.filter(({ field }) => field === "name");
}

export function textOf(node: Node | null | undefined): string {
  return node ? node.source.text.slice(node.start, node.end) : "";
}

/** The text on one line, short enough to quote in a sentence. */
export function quote(node: Node): string {
  const text = textOf(node).slice(0, 200).replace(/\s+/g, " ");
  return text.length > 48 ? `${text.slice(0, 47)}…` : text;
}

export function contains(outer: Node | null | undefined, inner: Node | null | undefined): boolean {
  if (!outer || !inner) return false;
  return outer.source === inner.source && outer.start <= inner.start && inner.end <= outer.end;
}

/** Nearest first, without the node itself. */
export function ancestors(node: Node): Node[] {
  const found: Node[] = [];
  for (let current = node.parent; current; current = current.parent) found.push(current);
  return found;
}

/** In source order, starting with the node itself. */
export function descendants(node: Node, found: Node[] = []): Node[] {
  found.push(node);
  for (const next of node.children) descendants(next, found);
  return found;
}

export function rootOf(node: Node): Node {
  return ancestors(node).at(-1) ?? node;
}

export function isFunction(node: Node): boolean {
  return FUNCTIONS.has(node.type);
}

/** The function whose body runs this node. A snippet's loose statements belong to its root. */
export function ownerOf(node: Node): Node {
  let owner = node.parent ?? node;
  while (owner.parent && !isFunction(owner)) owner = owner.parent;
  return owner;
}

/** The node, or else the outermost function literal around it, as `owner` sees it. */
export function seenFrom(owner: Node, node: Node): Node {
  let seen = node;
  for (const outer of ancestors(node)) {
    if (outer === owner) return seen;
    if (isFunction(outer)) seen = outer;
  }
  return node;
}

export function isWholeFile(node: Node): boolean {
  return rootOf(node).children[0]?.type === "package_clause";
}

export function unwrap(node: Node): Node {
  const inner = node.type.startsWith("parenthesized_") ? node.children[0] : null;
  return inner ? unwrap(inner) : node;
}

export function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}

export function lineAt(source: Pick<Source, "lineStarts" | "firstLine">, offset: number): number {
  let low = 0;
  let high = source.lineStarts.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((source.lineStarts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return source.firstLine + low;
}

export function lineOf(node: Node): number {
  return lineAt(node.source, node.start);
}

export function lastLineOf(node: Node): number {
  return lineAt(node.source, Math.max(node.start, node.end - 1));
}

/** Only for nodes that lie on one line. */
export function spanOf(node: Node): Span {
  const line = lineOf(node);
  const lineStart = node.source.lineStarts[line - node.source.firstLine] ?? 0;
  return { line, start: node.start - lineStart, end: node.end - lineStart };
}
