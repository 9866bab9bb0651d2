import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const CACHE = path.join(os.tmpdir(), "vetboard-packages");

/** The folder into which an npm package is unpacked. It is fetched unless that was done before. */
export function unpack(npmPackage: string): string {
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
