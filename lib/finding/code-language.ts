/** The extensions of the languages in which lib/code finds names. */
export const CODE_EXTENSIONS = {
  c: ["c", "h"],
  cpp: ["cc", "cpp", "cxx", "hh", "hpp", "hxx", "inl", "ipp", "tcc"],
  csharp: ["cs"],
  go: ["go"],
  java: ["java"],
  javascript: ["cjs", "js", "jsx", "mjs"],
  php: ["php"],
  python: ["py", "pyi"],
  ruby: ["rake", "rb"],
  rust: ["rs"],
  typescript: ["cts", "mts", "ts", "tsx"],
};

export type CodeLanguage = keyof typeof CODE_EXTENSIONS;

const BY_EXTENSION = new Map(
  Object.entries(CODE_EXTENSIONS).flatMap(([language, extensions]) =>
    extensions.map((extension) => [`.${extension}`, language as CodeLanguage]),
  ),
);

/** Null for a file in which Vetboard finds no names. */
export function codeLanguageOf(path: string): CodeLanguage | null {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf(".")).toLowerCase()) ?? null;
}
