import type { Parser, Node as SyntaxNode, Tree, TreeCursor } from "web-tree-sitter";
import { loadParser, parseWithin } from "@/lib/code/grammars";
import { lineStartsOf, type Node, type Source, type Surroundings } from "./node";
import { bindNames } from "./scopes";

const LONGEST_SOURCE = 2_000_000;
/** Bounds the recursion of everything that walks a tree. */
const DEEPEST_NODE = 250;
const PARSE_DEADLINE_MS = 5_000;
const DECLARING_TOKENS = new Set([":=", "="]);
const LEAVES = /(?:identifier|(?:string|int|float|rune)_literal)$|^(?:nil|true|false)$/;
const OPERATIONS = /^(?:unary_expression|binary_expression|assignment_statement)$/;

let sharedParser: Promise<GoParser> | undefined;

export function loadGoParser(): Promise<GoParser> {
  sharedParser ??= loadParser("go").then((parser) => new GoParser(parser));
  return sharedParser;
}

/** Parses a file or loose statements and resolves their names. Null when the text is too much to parse. */
export async function parseGo(text: string, firstLine = 1): Promise<Node | null> {
  return (await loadGoParser()).parse(text, firstLine);
}

export class GoParser {
  readonly #parser: Parser;

  constructor(parser: Parser) {
    this.#parser = parser;
  }

  parse(text: string, firstLine: number, surroundings: Surroundings | null = null): Node | null {
    const tree = text.length > LONGEST_SOURCE ? null : this.#treeOf(text);
    if (!tree) return null;
    const cursor = tree.walk();
    try {
      const lineStarts = lineStartsOf(text);
      const source = { text, firstLine, lineStarts, surroundings, broken: tree.rootNode.hasError };
      const root = copyNode(cursor, kindAt(cursor), source, null, 0);
      bindNames(root);
      return root;
    } finally {
      cursor.delete();
      tree.delete();
    }
  }

  /** The offset of the first syntax error, or null. Much cheaper than `parse`, since it copies nothing. */
  findError(text: string): number | null {
    const tree = this.#treeOf(text);
    if (!tree) return 0;
    try {
      return tree.rootNode.hasError ? innermostError(tree.rootNode).startIndex : null;
    } finally {
      tree.delete();
    }
  }

  #treeOf(text: string): Tree | null {
    return parseWithin(this.#parser, text, PARSE_DEADLINE_MS * Math.max(1, text.length / LONGEST_SOURCE));
  }
}

function innermostError(root: SyntaxNode): SyntaxNode {
  let node = root;
  for (let inner: SyntaxNode | undefined = root; inner; inner = node.children.find((part) => part.hasError))
    node = inner;
  return node;
}

/** Each question to the cursor crosses into WebAssembly, so what a type's id settles is asked only once. */
type Kind = { type: string; isNamed: boolean; isLeaf: boolean; hasOperator: boolean };
const kinds = new Map<number, Kind>();

function kindAt(cursor: TreeCursor): Kind {
  const id = cursor.nodeTypeId;
  let kind = kinds.get(id);
  if (!kind) {
    const type = cursor.nodeType;
    kind = {
      type,
      isNamed: cursor.nodeIsNamed,
      isLeaf: LEAVES.test(type),
      hasOperator: OPERATIONS.test(type),
    };
    kinds.set(id, kind);
  }
  return kind;
}

function copyNode(cursor: TreeCursor, kind: Kind, source: Source, parent: Node | null, depth: number): Node {
  const node: Node = {
    type: kind.type,
    field: parent?.type.endsWith("_list") ? null : cursor.currentFieldName,
    operator: null,
    start: cursor.startIndex,
    end: cursor.endIndex,
    parent,
    children: [],
    source,
    binding: null,
  };
  if (depth === DEEPEST_NODE) source.broken = true;
  else if (!kind.isLeaf && cursor.gotoFirstChild()) {
    do {
      const part = kindAt(cursor);
      if (part.isNamed) {
        if (part.type !== "comment") node.children.push(copyNode(cursor, part, source, node, depth + 1));
      } else if (kind.hasOperator || DECLARING_TOKENS.has(part.type)) node.operator = part.type;
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }
  return node;
}
