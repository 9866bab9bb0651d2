import fs from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { z } from "zod";
import { unpack } from "@/bench/unpack";
import { codeLanguageOf } from "@/lib/finding/code-language";

const baseSchema = z.object({ language: z.string(), fetch: z.object({ npm: z.string() }), root: z.string() });

const callSchema = z.object({
  path: z.string(),
  line: z.coerce.number(),
  column: z.coerce.number(),
  name: z.string(),
  /** Empty for a call whose definition is not in the code. */
  defPath: z.string(),
  defLine: z.coerce.number(),
});

export type KnownCall = z.infer<typeof callSchema>;

export type Sample = { name: string; language: string; files: Map<string, string>; calls: KnownCall[] };

/** Reads a folder that has base.json and calls.csv, and fetches its code unless that was done before. */
export function loadSample(folder: string): Sample {
  const base = baseSchema.parse(JSON.parse(fs.readFileSync(path.join(folder, "base.json"), "utf8")));
  const calls = z
    .array(callSchema)
    .parse(parse(fs.readFileSync(path.join(folder, "calls.csv")), { columns: true }));
  const files = readSource(path.join(unpack(base.fetch.npm), base.root));
  return { name: path.basename(folder), language: base.language, files, calls };
}

export function readSource(root: string): Map<string, string> {
  const paths = fs
    .readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((file) => codeLanguageOf(file) || path.basename(file) === "go.mod")
    .filter((file) => fs.lstatSync(path.join(root, file)).isFile());
  return new Map(paths.sort().map((file) => [file, fs.readFileSync(path.join(root, file), "utf8")]));
}
