import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { z } from "zod";
import { codeLanguageOf } from "@/lib/finding/code-language";

const CACHE = path.join(os.tmpdir(), "vetboard-definitions");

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

function unpack(npmPackage: string): string {
  const folder = path.join(CACHE, encodeURIComponent(npmPackage));
  if (fs.existsSync(folder)) return folder;
  fs.mkdirSync(CACHE, { recursive: true });
  const partial = fs.mkdtempSync(`${folder}-`);
  const options = { cwd: partial, encoding: "utf8" } as const;
  const tarball = execFileSync("npm", ["pack", "--silent", "--ignore-scripts", npmPackage], options).trim();
  execFileSync("tar", ["-xzf", tarball], options);
  fs.renameSync(partial, folder);
  return folder;
}

export function readSource(root: string): Map<string, string> {
  const paths = fs
    .readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((file) => codeLanguageOf(file) || path.basename(file) === "go.mod")
    .filter((file) => fs.lstatSync(path.join(root, file)).isFile());
  return new Map(paths.sort().map((file) => [file, fs.readFileSync(path.join(root, file), "utf8")]));
}
