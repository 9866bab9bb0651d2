import { setImmediate } from "node:timers/promises";
import {
  createCssVariablesTheme,
  type GrammarState,
  getSingletonHighlighterCore,
  type HighlighterCore,
  type LanguageInput,
  type ThemedToken,
} from "shiki/core";
import { createOnigurumaEngine } from "shiki/engine/oniguruma";
import { inBatches } from "@/lib/collections";
import type { Language } from "@/lib/finding/language";
import { TOKEN_KINDS, type Token } from "@/lib/finding/listing";

/** Raise this when the same code would be coloured differently. */
export const HIGHLIGHT_VERSION = 1;

const LONGEST_COLOURED_LINE = 1_000;
/** Other requests get their turn between batches. */
const LINES_AT_ONCE = 100;

// This theme names a kind of token instead of a colour, so the page's stylesheet decides, in light and dark.
const theme = createCssVariablesTheme({ name: "kinds" });
let highlighter: Promise<HighlighterCore> | undefined;

// Named one by one, so that a build holds these grammars and not all of Shiki's.
const GRAMMARS: Record<Language, LanguageInput> = {
  apex: () => import("shiki/langs/apex.mjs"),
  c: () => import("shiki/langs/c.mjs"),
  cpp: () => import("shiki/langs/cpp.mjs"),
  csharp: () => import("shiki/langs/csharp.mjs"),
  css: () => import("shiki/langs/css.mjs"),
  docker: () => import("shiki/langs/docker.mjs"),
  go: () => import("shiki/langs/go.mjs"),
  hcl: () => import("shiki/langs/hcl.mjs"),
  html: () => import("shiki/langs/html.mjs"),
  java: () => import("shiki/langs/java.mjs"),
  json: () => import("shiki/langs/json.mjs"),
  kotlin: () => import("shiki/langs/kotlin.mjs"),
  php: () => import("shiki/langs/php.mjs"),
  python: () => import("shiki/langs/python.mjs"),
  ruby: () => import("shiki/langs/ruby.mjs"),
  rust: () => import("shiki/langs/rust.mjs"),
  scala: () => import("shiki/langs/scala.mjs"),
  shellscript: () => import("shiki/langs/shellscript.mjs"),
  sql: () => import("shiki/langs/sql.mjs"),
  swift: () => import("shiki/langs/swift.mjs"),
  toml: () => import("shiki/langs/toml.mjs"),
  tsx: () => import("shiki/langs/tsx.mjs"),
  xml: () => import("shiki/langs/xml.mjs"),
  yaml: () => import("shiki/langs/yaml.mjs"),
};

export async function highlight(lines: string[], language: Language | null = "go"): Promise<Token[][]> {
  highlighter ??= getSingletonHighlighterCore({
    themes: [theme],
    langs: [],
    engine: createOnigurumaEngine(import("shiki/wasm")),
  });
  const shiki = await highlighter;
  if (language && !shiki.getLoadedLanguages().includes(language))
    await shiki.loadLanguage(GRAMMARS[language]);
  const options = { lang: language ?? "text", theme: "kinds", tokenizeMaxLineLength: LONGEST_COLOURED_LINE };
  const coloured: Token[][] = [];
  let grammarState: GrammarState | undefined;
  for (const batch of inBatches(lines, LINES_AT_ONCE)) {
    if (coloured.length > 0) await setImmediate();
    const result = shiki.codeToTokens(batch.join("\n"), { ...options, grammarState });
    grammarState = result.grammarState;
    coloured.push(...result.tokens.map(kindsOf));
  }
  return coloured;
}

function kindsOf(line: ThemedToken[]): Token[] {
  let end = 0;
  return line.map(({ content, color = "" }) => {
    end += content.length;
    return [end, TOKEN_KINDS.find((kind) => color.includes(`token-${kind}`)) ?? "plain"];
  });
}
