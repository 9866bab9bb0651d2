// Which files of a folder are its code. A disk and the drop zone go by these same rules.
import ignore, { type Ignore } from "ignore";
import { codeLanguageOf } from "@/lib/finding/code-language";

export type FolderEntry = { name: string; isFolder: boolean };

/** Paths start at its root. A folder's ends in a slash, and the root's is empty. Links are not among the entries. */
export type FileTree = { entriesOf(folder: string): FolderEntry[]; read(path: string): string };

/** The patterns of the .gitignore in `folder`. */
type Rules = { folder: string; patterns: Ignore };

const MARKS_OF_AN_ENVIRONMENT = ["pyvenv.cfg", "conda-meta"];

export const isCodeFile = (path: string): boolean =>
  codeLanguageOf(path) !== null || /(?:^|\/)go\.mod$/.test(path);

/** What a package manager has installed, which few want and not everyone has told git to ignore. */
export const isInstalled = (name: string, entries: FolderEntry[]): boolean =>
  name === "node_modules" || entries.some((entry) => MARKS_OF_AN_ENVIRONMENT.includes(entry.name));

export const listCodeFiles = (tree: FileTree): Iterable<string> => walk(tree, "", tree.entriesOf(""), []);

const newPatterns = () => ignore({ ignorecase: false, allowRelativePaths: true });

function* walk(tree: FileTree, folder: string, entries: FolderEntry[], outer: Rules[]): Generator<string> {
  const rules = entries.some(({ name }) => name === ".gitignore")
    ? [{ folder, patterns: newPatterns().add(tree.read(`${folder}.gitignore`)) }, ...outer]
    : outer;
  for (const { name, isFolder } of entries) {
    if (!isFolder) {
      if (isCodeFile(name) && !isIgnored(rules, folder + name)) yield folder + name;
    } else if (name.toLowerCase() !== ".git") {
      const path = `${folder}${name}/`;
      const verdict = isIgnored(rules, path);
      if (verdict === true) continue;
      const inner = tree.entriesOf(path);
      if (verdict === false) yield* walk(tree, path, inner, readmitting(rules, path));
      else if (!isInstalled(name, inner)) yield* walk(tree, path, inner, rules);
    }
  }
}

/** The nearest .gitignore that speaks of a path decides. Null if none does. */
function isIgnored(rules: Rules[], path: string): boolean | null {
  for (const { folder, patterns } of rules) {
    const { ignored, unignored } = patterns.test(path.slice(folder.length));
    if (ignored || unignored) return ignored;
  }
  return null;
}

/** An outer file that ignores the folder would go on ignoring all that is in it. */
const readmitting = (rules: Rules[], path: string): Rules[] =>
  rules.map(({ folder, patterns }) => {
    const exception = `!/${path.slice(folder.length).replace(/[*?[\\]/g, "\\$&")}`;
    return { folder, patterns: newPatterns().add(patterns).add(exception) };
  });
