import { CODE_EXTENSIONS } from "./code-language";

const EXTENSIONS = {
  apex: ["cls", "trigger"],
  c: CODE_EXTENSIONS.c,
  cpp: CODE_EXTENSIONS.cpp,
  csharp: CODE_EXTENSIONS.csharp,
  css: ["css", "scss"],
  docker: ["dockerfile"],
  go: CODE_EXTENSIONS.go,
  hcl: ["hcl", "tf"],
  html: ["htm", "html", "vue"],
  java: CODE_EXTENSIONS.java,
  json: ["json"],
  kotlin: ["kt", "kts"],
  php: CODE_EXTENSIONS.php,
  python: CODE_EXTENSIONS.python,
  ruby: CODE_EXTENSIONS.ruby,
  rust: CODE_EXTENSIONS.rust,
  scala: ["scala"],
  shellscript: ["bash", "sh", "zsh"],
  sql: ["sql"],
  swift: ["swift"],
  toml: ["toml"],
  tsx: [...CODE_EXTENSIONS.javascript, ...CODE_EXTENSIONS.typescript],
  xml: ["csproj", "xml"],
  yaml: ["yaml", "yml"],
};

export type Language = keyof typeof EXTENSIONS;

/** Null for one that is not known. A snippet with no file is Go, as everything from VetBot is. */
export function languageOf(path: string | null): Language | null {
  if (path === null) return "go";
  const extension = path.slice(Math.max(path.lastIndexOf("."), path.lastIndexOf("/")) + 1).toLowerCase();
  return (Object.keys(EXTENSIONS) as Language[]).find((name) => EXTENSIONS[name].includes(extension)) ?? null;
}

export const isGo = (path: string | null): boolean => languageOf(path) === "go";

/** The places where a Go file's go.mod could be, nearest first. */
export function goModsAbove(file: string): string[] {
  const folders = file.split("/").slice(0, -1).slice(0, 30);
  return folders
    .map((_, depth) => [...folders.slice(0, folders.length - depth), "go.mod"].join("/"))
    .concat("go.mod");
}
