import { hash } from "node:crypto";
import { asSourceText } from "./text";

/** One with no text has had its text stored already. */
export type SourceFile = { path: string; digest: string; text?: string };

/** The code that comes with a run: a folder on disk, or an upload. Paths start at its root. */
export type SuppliedSource = {
  /** Also for a file that is ignored or is not code, which a result may name. */
  has(path: string): boolean;
  read(paths: string[]): Promise<Map<string, string>>;
  /** The files to store whether or not a result names them. */
  paths: string[];
  /** Those files. Each is read when its turn comes. */
  codeFiles(): Iterable<SourceFile>;
  /** How many more were left out for their size. */
  tooLarge: number;
};

export const textDigest = (text: string): string => hash("sha256", text);

export function sourceFile(path: string, content: string): Required<SourceFile> {
  const text = asSourceText(content);
  return { path, text, digest: textDigest(text) };
}

/** The part of a source that is in a folder, whose name ends in a slash. */
export const sourceUnder = (source: SuppliedSource, folder: string): SuppliedSource => ({
  has: (path) => source.has(folder + path),
  async read(paths) {
    const texts = await source.read(paths.map((path) => folder + path));
    return new Map([...texts].map(([path, text]) => [path.slice(folder.length), text]));
  },
  paths: source.paths.filter((path) => path.startsWith(folder)).map((path) => path.slice(folder.length)),
  *codeFiles() {
    for (const file of source.codeFiles())
      if (file.path.startsWith(folder)) yield { ...file, path: file.path.slice(folder.length) };
  },
  tooLarge: 0,
});
