import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { z } from "zod";
import { unpack } from "@/bench/unpack";

const pairSchema = z.object({ package: z.string(), old: z.string(), new: z.string(), root: z.string() });

const truthSchema = z.object({
  newPath: z.string(),
  newLine: z.coerce.number(),
  rule: z.string(),
  truth: z.enum(["same", "new"]),
  oldPath: z.string(),
  oldLine: z.coerce.number(),
});

export type Release = { log: Buffer; folder: string };
export type History = { name: string; old: Release; new: Release; truth: z.output<typeof truthSchema>[] };

/** Reads a folder that has pair.json, two logs and truth.csv, and fetches the code of both releases. */
export function loadHistory(folder: string): History {
  const read = (name: string) => fs.readFileSync(path.join(folder, name));
  const pair = pairSchema.parse(JSON.parse(read("pair.json").toString()));
  const release = (side: "old" | "new") => ({
    log: gunzipSync(read(`${side}.sarif.gz`)),
    folder: path.join(topFolderOf(unpack(`${pair.package}@${pair[side]}`)), pair.root),
  });
  const truth = z.array(truthSchema).parse(parse(read("truth.csv"), { columns: true }));
  return { name: path.basename(folder), old: release("old"), new: release("new"), truth };
}

/** Old tarballs do not call it `package`. */
const topFolderOf = (unpacked: string): string =>
  path.join(unpacked, fs.readdirSync(unpacked).find((name) => !name.endsWith(".tgz")) ?? "");
