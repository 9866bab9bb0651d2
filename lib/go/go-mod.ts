import { isGoVendoredPath } from "@/lib/code/test-paths";
import { goModsAbove, isGo } from "@/lib/finding/language";
import { versionRequiredBy } from "./build-constraint";

export function parseGoMod(text: string): { module: string | null; goVersion: string | null } {
  let module: string | null = null;
  let goVersion: string | null = null;
  let block: string | null = null;
  for (const line of text.split("\n")) {
    const words: string[] = line.replace(/\/\/.*/, "").match(/[()]|[^\s()"`]+/g) ?? [];
    const directive: string | undefined = block ?? words[0];
    const value = words[block === null ? 1 : 0];
    if (words.at(-1) === ")") block = null;
    else if (value === "(") block = directive ?? null;
    else if (directive === "module") module ??= value ?? null;
    else if (directive === "go" && value && /^\d+\.\d+/.test(value)) goVersion ??= value;
  }
  return { module, goVersion };
}

/** From Go 1.22, a loop that declares its variables makes new ones for each iteration. */
export function hasPerIterationVariables(goVersion: string | null): boolean {
  const match = goVersion?.match(/^(?:go)?(\d+)\.(\d+)/);
  if (!match) return false;
  const major = Number(match[1]);
  return major > 1 || (major === 1 && Number(match[2]) >= 22);
}

/** A build constraint takes a file no further back than Go 1.21, which gave constraints this meaning. */
const OLDEST_FILE_VERSION = 21;

/** The language version that a file is compiled by: that of its `//go:build` line, or else its module's. */
export function goVersionOfFile(moduleVersion: string | null, text: string): string | null {
  const minor = versionRequiredBy(text);
  return minor === null ? moduleVersion : `1.${Math.max(minor, OLDEST_FILE_VERSION)}`;
}

/** Of the Go file at `path`, given its text and the go.mod files above it. Null for any other file. */
export function goVersionAmong(files: Map<string, string>, path: string): string | null {
  const text = files.get(path);
  if (text === undefined || !isGo(path)) return null;
  const goMod = goModsAbove(path).find((name) => files.has(name));
  // Vendored code is compiled by its own module's version, not by that of the module around it.
  const isGoverned = goMod !== undefined && !isGoVendoredPath(path.slice(goMod.length - "go.mod".length));
  return goVersionOfFile(isGoverned ? parseGoMod(files.get(goMod) ?? "").goVersion : null, text);
}

/** The modules that vendor/modules.txt lists. It has given their Go versions since Go 1.17. */
export function parseVendoredModules(text: string): { module: string; goVersion: string | null }[] {
  const entries = text.matchAll(/^# (\S+) (?!=>).*\n(?:## .*?\bgo (\d\S*))?/gm);
  return Array.from(entries, ([, module = "", goVersion = null]) => ({ module, goVersion }));
}
