import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { LIMITS } from "@/lib/finding/limits";
import { makeCheckout } from "@/test/checkouts";
import { sourceFolder } from "./source-folder";

const codeIn = (...place) => [...sourceFolder(...place).codeFiles()].map((file) => file.path).sort();
const filesNamed = (names) => Object.fromEntries(names.split(/\s+/).map((name) => [name, "text"]));

test("no path or link leads outside the folder or into .git", async () => {
  const { folder: parent } = makeCheckout({
    ...filesNamed("outside.c code/.git/hook.py"),
    "code/a.c": "\uFEFFtext",
  });
  const folder = path.join(parent, "code");
  for (const [link, target] of Object.entries({ "out.c": "../outside.c", "in.c": "a.c", up: ".." }))
    fs.symlinkSync(target, path.join(folder, link));
  const refused = [
    "../outside.c",
    path.join(parent, "outside.c"),
    "out.c",
    "up/outside.c",
    ".git/hook.py",
    ".",
    "absent.c",
    "a\0.c",
  ];
  const source = sourceFolder(folder);
  expect(refused.filter(source.has)).toEqual([]);
  expect(Object.fromEntries(await source.read(["a.c", "in.c", ...refused]))).toEqual({
    "a.c": "text",
    "in.c": "text",
  });
  expect(codeIn(folder)).toEqual(["a.c"]);
  for (const name of ["absent", "outside.c/absent"])
    expect(() => sourceFolder(path.join(parent, name))).toThrow(/no folder .*absent/);
});

const KEPT = "Secret.py app/[x]/lib/a.rb app/keep.gen.ts app/top.c go.mod kept/node_modules/a.js main.py";
const TREE = {
  ...filesNamed(
    `${KEPT} secret.py top.c a.gen.ts lib/a.rb README.md node_modules/a/a.js env/pyvenv.cfg env/a.py`,
  ),
  ".gitignore": "\uFEFFsecret.py\r\n/top.c\r\n*.gen.ts\r\nlib/\r\n",
  "app/.gitignore": "!keep.gen.ts\n!lib/\n",
  "kept/.gitignore": "!node_modules\n",
};

test.each([
  ["in a work tree", true],
  ["outside one", false],
])("the code is what git would not ignore, without installed packages, %s", (_, usesGit) => {
  const { folder, git } = makeCheckout(TREE);
  if (usesGit) git("init", "--quiet");
  expect(codeIn(folder).join(" ")).toBe(KEPT);
});

test("git's own knowledge counts: tracked files, and patterns from outside the folder", () => {
  const { folder, git, write } = makeCheckout({
    ...filesNamed("app/a.py app/b.gen.ts app/tracked.gen.ts app/local.py app/.env other/a.py out/a.py"),
    ".gitignore": "*.gen.ts\nout/\n",
  });
  git("init", "--quiet");
  write(".git/info/exclude", "local.py\n");
  fs.symlinkSync(".env", path.join(folder, "app/link.py"));
  git("add", "--force", "app/tracked.gen.ts", "app/link.py");
  expect(codeIn(path.join(folder, "app"))).toEqual(["a.py", "tracked.gen.ts"]);
  expect(codeIn(folder, "app")).toEqual(["app/a.py", "app/tracked.gen.ts"]);
  expect(codeIn(path.join(folder, "out"))).toEqual(["a.py"]);
});

test("a file that is too large is counted, and too much code is refused unread", () => {
  const { folder, write } = makeCheckout({});
  const writeHollow = (name, size) => {
    write(name, "");
    fs.truncateSync(path.join(folder, name), size);
  };
  writeHollow("huge.js", LIMITS.sourceFileBytes + 1);
  expect([sourceFolder(folder).tooLarge, codeIn(folder)]).toEqual([1, []]);
  for (let count = 0; count <= 512; count++) writeHollow(`${count}.c`, LIMITS.sourceFileBytes);
  expect(() => sourceFolder(folder)).toThrow("over the limit of 2,048 MiB");
});
