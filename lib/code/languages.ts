// Browsers import this file, so it imports nothing.
export const CODE_LANGUAGES = {
  c: { name: "C", extensions: ["c", "h"] },
  cpp: { name: "C++", extensions: ["cc", "cpp", "cxx", "hh", "hpp", "hxx", "inl", "ipp", "tcc"] },
  csharp: { name: "C#", extensions: ["cs"] },
  go: { name: "Go", extensions: ["go"] },
  java: { name: "Java", extensions: ["java"] },
  javascript: { name: "JavaScript", extensions: ["cjs", "js", "jsx", "mjs"] },
  php: { name: "PHP", extensions: ["php"] },
  python: { name: "Python", extensions: ["py", "pyi"] },
  ruby: { name: "Ruby", extensions: ["rake", "rb"] },
  rust: { name: "Rust", extensions: ["rs"] },
  typescript: { name: "TypeScript", extensions: ["cts", "mts", "ts", "tsx"] },
};

export type CodeLanguage = keyof typeof CODE_LANGUAGES;

export const CODE_LANGUAGE_NAMES = Object.values(CODE_LANGUAGES).map(({ name }) => name);

const BY_EXTENSION = new Map(
  Object.entries(CODE_LANGUAGES).flatMap(([language, { extensions }]) =>
    extensions.map((extension) => [`.${extension}`, language as CodeLanguage]),
  ),
);

/** Null for a file in which Vetboard finds no names. */
export function codeLanguageOf(path: string): CodeLanguage | null {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf(".")).toLowerCase()) ?? null;
}
