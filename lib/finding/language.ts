import { CODE_LANGUAGES } from "@/lib/code/languages";

const EXTENSIONS = {
  apex: ["cls", "trigger"],
  c: CODE_LANGUAGES.c.extensions,
  cpp: CODE_LANGUAGES.cpp.extensions,
  csharp: CODE_LANGUAGES.csharp.extensions,
  css: ["css", "scss"],
  docker: ["dockerfile"],
  go: CODE_LANGUAGES.go.extensions,
  hcl: ["hcl", "tf"],
  html: ["htm", "html", "vue"],
  java: CODE_LANGUAGES.java.extensions,
  json: ["json"],
  kotlin: ["kt", "kts"],
  php: CODE_LANGUAGES.php.extensions,
  python: CODE_LANGUAGES.python.extensions,
  ruby: CODE_LANGUAGES.ruby.extensions,
  rust: CODE_LANGUAGES.rust.extensions,
  scala: ["scala"],
  shellscript: ["bash", "sh", "zsh"],
  sql: ["sql"],
  swift: ["swift"],
  toml: ["toml"],
  tsx: [...CODE_LANGUAGES.javascript.extensions, ...CODE_LANGUAGES.typescript.extensions],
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
