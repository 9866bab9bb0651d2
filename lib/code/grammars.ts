import { Language, Parser, type Tree } from "web-tree-sitter";
import { dependencyFile, packageFile } from "@/lib/package-root";

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

/** The one parser for a grammar, which loads on first use. scripts/bundle.js puts the grammars in place. */
export function loadParser(grammar: string): Promise<Parser> {
  runtime ??= Parser.init({ locateFile: () => dependencyFile("web-tree-sitter/web-tree-sitter.wasm") });
  const parser =
    parsers.get(grammar) ??
    runtime
      .then(() => Language.load(packageFile(`dist/grammars/tree-sitter-${grammar}.wasm`)))
      .then((language) => new Parser().setLanguage(language));
  parsers.set(grammar, parser);
  return parser;
}

/** Null past the deadline: error recovery can take quadratic time. The caller must delete the tree. */
export function parseWithin(parser: Parser, text: string, milliseconds: number): Tree | null {
  const deadline = performance.now() + milliseconds;
  // Some grammars want every statement terminated, the last one included.
  const tree = parser.parse(`${text}\n`, null, { progressCallback: () => performance.now() > deadline });
  if (!tree) parser.reset();
  return tree;
}
