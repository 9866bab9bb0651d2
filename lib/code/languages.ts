const EXTENSIONS = {
  c: ["c", "h"],
  cpp: ["cc", "cpp", "cxx", "hh", "hpp", "hxx"],
  csharp: ["cs"],
  go: ["go"],
  java: ["java"],
  javascript: ["cjs", "js", "jsx", "mjs"],
  php: ["php"],
  python: ["py", "pyi"],
  ruby: ["rb"],
  rust: ["rs"],
  typescript: ["cts", "mts", "ts", "tsx"],
};

export type CodeLanguage = keyof typeof EXTENSIONS;

/** Null for a file in which Vetboard finds no names. */
export function codeLanguageOf(path: string): CodeLanguage | null {
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
  return (
    (Object.keys(EXTENSIONS) as CodeLanguage[]).find((name) => EXTENSIONS[name].includes(extension)) ?? null
  );
}
