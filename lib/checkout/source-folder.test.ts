import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { sourceFolder } from "./source-folder";

const parent = fs.mkdtempSync(path.join(os.tmpdir(), "vetboard-source-"));
const folder = path.join(parent, "code");
fs.mkdirSync(path.join(folder, ".git"), { recursive: true });
for (const name of ["outside.txt", "code/a.c", "code/.git/config"])
  fs.writeFileSync(path.join(parent, name), "\uFEFFtext");
fs.symlinkSync(path.join(parent, "outside.txt"), path.join(folder, "out.c"));
fs.symlinkSync("a.c", path.join(folder, "in.c"));
afterAll(() => fs.rmSync(parent, { recursive: true }));

test.each(["a.c", "in.c"])("%s is read", (name) => {
  expect(sourceFolder(folder)(name)).toBe("text");
});

test.each([
  "../outside.txt",
  path.join(parent, "outside.txt"),
  "out.c",
  ".git/config",
  ".",
  "absent.c",
  "a\0.c",
])("%j is not", (name) => {
  expect(sourceFolder(folder)(name)).toBeUndefined();
});

test.each(["absent", "outside.txt/absent"])("the missing folder %s is named", (name) => {
  expect(() => sourceFolder(path.join(parent, name))).toThrow(/no folder .*absent/);
});
