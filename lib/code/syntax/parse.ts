import { type Language, Query, type Tree } from "web-tree-sitter";
import type { Dialect, Facts } from "@/lib/code/facts/facts";
import { loadParser, parseWithin } from "@/lib/code/grammars";
import { readPackageText } from "@/lib/package-root";
import { Captures } from "./captures";
import { ParsedFile } from "./parsed-file";

const LONGEST_SOURCE = 2_000_000;
/** Reading a tree can take 400 bytes a node. Only tables of data have this many. */
const MOST_NODES = 600_000;
const DEADLINE_MS = 5_000;
/** Longer lines than this, on average, are minified code or data. */
const LONGEST_MEAN_LINE = 500;
const SHORT_SOURCE = 10_000;
/** In a query file, what follows this line is needed only for a file on screen. */
const ON_SCREEN = "\n; On screen\n";

type Purpose = "index" | "screen";
const queries = new Map<string, Query>();

function queryFor({ grammar, queries: files }: Dialect, language: Language, purpose: Purpose): Query {
  const key = `${grammar} ${purpose}`;
  const partOf = (file: string) =>
    readPackageText(`lib/code/queries/${file}.scm`).replaceAll("\r", "").split(ON_SCREEN)[
      purpose === "index" ? 0 : 1
    ];
  const query = queries.get(key) ?? new Query(language, files.map(partOf).join("\n"));
  queries.set(key, query);
  return query;
}

function isReadable(text: string): boolean {
  if (text.length <= SHORT_SOURCE) return true;
  let lines = 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return text.length <= LONGEST_SOURCE && text.length / lines <= LONGEST_MEAN_LINE;
}

/** Null for text that is too long, too slow or minified. The caller must delete the tree. */
export async function parseTree(
  facts: Facts,
  text: string,
): Promise<{ tree: Tree; dialect: Dialect } | null> {
  let best: { tree: Tree; dialect: Dialect } | null = null;
  for (const dialect of isReadable(text) ? facts.dialects(text) : []) {
    const tree = parseWithin(await loadParser(dialect.grammar), facts.prepare?.(text) ?? text, DEADLINE_MS);
    if (!tree) break;
    if (best && tree.rootNode.hasError) tree.delete();
    else {
      best?.tree.delete();
      best = { tree, dialect };
      if (!tree.rootNode.hasError) break;
    }
  }
  return best;
}

type Matches = ReturnType<Query["matches"]>;

/** Parses a text and hands it to `use`, which must keep no node. `onScreen` runs the rest of the query. */
export async function withParsed<Result>(
  facts: Facts,
  text: string,
  use: (file: ParsedFile, onScreen: () => Matches) => Result,
): Promise<Result | null> {
  const parsed = await parseTree(facts, text);
  if (!parsed) return null;
  const { tree, dialect } = parsed;
  const run = (purpose: Purpose) => {
    const query = queryFor(dialect, tree.language, purpose);
    const deadline = performance.now() + DEADLINE_MS;
    return query.matches(tree.rootNode, { progressCallback: () => performance.now() > deadline });
  };
  try {
    if (tree.rootNode.descendantCount > MOST_NODES) return null;
    return use(new ParsedFile(new Captures(text, facts, run("index"))), () => run("screen"));
  } finally {
    tree.delete();
  }
}
