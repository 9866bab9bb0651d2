import { hash } from "node:crypto";
import { asSourceText } from "./text";

/** One with no text has had its text stored already. */
export type SourceFile = { path: string; digest: string; text?: string };

/** The code that comes with a run: a folder on disk, or an upload. Paths start at its root. */
export type SuppliedSource = {
  /** Also for a file that is ignored or is not code, which a result may name. */
  has(path: string): boolean;
  read(paths: string[]): Promise<Map<string, string>>;
  /** The files to store whether or not a result names them. Each is read when its turn comes. */
  codeFiles(): Iterable<SourceFile>;
  /** How many more were left out for their size. */
  tooLarge: number;
};

export const textDigest = (text: string): string => hash("sha256", text);

export function sourceFile(path: string, content: string): Required<SourceFile> {
  const text = asSourceText(content);
  return { path, text, digest: textDigest(text) };
}
