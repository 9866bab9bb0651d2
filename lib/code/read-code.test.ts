import { expect, test } from "vitest";
import { indexFile } from "./index-file";
import { hashOf, Key } from "./keys";
import { readCode } from "./read-code";

test.each([
  ["a.py", "def f(n):\n  n += 1\n  g(n)\n  h(lambda n: n)\n  return n"],
  ["a.js", "function f(n) {\n  n++;\n  g(n);\n  { let n = o.n; }\n  return { n }; }"],
  ["a.ts", "const f = (n: N) => {\n  n = 1;\n  g(n);\n  h((n) => n);\n  return n!; }"],
  ["a.c", "int f(int n) {\n  n--;\n  g(&n);\n  { int n = s.n; }\n  return a[n] = 1; }"],
  ["a.cc", "int A::f(int n) {\n  n = 1;\n  g(n);\n  for (int n : all) h(n);\n  return n; }"],
  ["a.java", "class A { int f(int n) {\n  n++;\n  g(n);\n  this.n = 1;\n  return n; } }"],
  ["a.cs", "class A { int f(int n) {\n  n++;\n  g(ref n);\n  h(n: 1);\n  return n; } }"],
  ["a.rs", "fn f(mut n: u8) {\n  n += 1;\n  g!(n);\n  { let n = 1; h(n); }\n  n }"],
  ["a.rb", "def f(n)\n  n = 1\n  g n\n  all.each { |n| n }\n  n end"],
  ["a.php", "function f($n) {\n  $n++;\n  g($n);\n  $o->n = fn($n) => $n;\n  return $n; }"],
  ["a.go", "func f(n int) {\n  n++\n  g(&n)\n  if n := 1; n > 0 {}\n  return n }"],
])("a parameter's uses in %s leave out its namesakes", async (path, text) => {
  const file = await readCode(path, text);
  expect(file.functionAround(4)).toMatchObject({ name: "f", line: 1, startLine: 1, endLine: 5 });
  const uses = file.usesOf(file.variableAt({ line: 3 }));
  expect(uses.map(({ line, kind }) => `${line} ${kind}`)).toEqual([
    "1 declared",
    "2 written",
    "3 passed",
    "5 read",
  ]);
  expect(uses[2]).toMatchObject({
    callee: "g",
    byAddress: /&n|ref n/.test(text),
    note: expect.stringMatching(/passed to g$/),
  });
});

test("names include a macro's body, and leave out comments and strings", async () => {
  const { names } = await readCode("a.h", '/* 😀 no */ #define A(x) \\\n  if (x) b("no", x) // no\n');
  expect(names.map(({ text, line, start, isCall }) => [text, line, start, isCall])).toEqual([
    ["A", 1, 20, false],
    ["x", 1, 22, false],
    ["x", 2, 6, false],
    ["b", 2, 9, true],
    ["x", 2, 17, false],
  ]);
});

test.each([
  ["its own name", { line: 3, column: 25, endColumn: 30 }, "shell"],
  ["a field of self", { line: 4, column: 3 }, "count"],
  ["what a flagged callee is given", { line: 3, column: 3, endColumn: 11 }, "cmd"],
  ["the likeliest in a line", { line: 3 }, "cmd"],
  ["nothing in an import", { line: 1 }, undefined],
])("a flagged range is about %s", async (_name, range, text) => {
  const file = await readCode(
    "a.py",
    "import os\ndef f(self, cmd, shell):\n  os.popen(cmd, use_sh= shell)\n  self.count += 1",
  );
  expect(file.variableAt(range)?.text).toBe(text);
});

test("a field's uses span the file, and a snippet's variable needs no declaration", async () => {
  const kindsOf = async (path, text, line) => {
    const file = await readCode(path, text);
    return file.usesOf(file.variableAt({ line })).map((use) => `${use.line} ${use.note}`);
  };
  const java = "class A {\n  List all;\n  void f() { this.all = null; }\n  void g(B b) { all.add(b.all); } }";
  expect(await kindsOf("A.java", java, 2)).toEqual(["2 declared", "3 set", "4 its add is called"]);
  expect(await kindsOf("a.c", "free(p);\np->next = q;\nmalloc(sizeof *p);", 1)).toEqual([
    "1 passed to free",
    "2 written through",
    "3 read",
  ]);
});

test("a callback belongs to its function, and counts by itself at the top level", async () => {
  const file = await readCode(
    "a.js",
    "/** Doc. */\nfunction f() {\n  g(() => {\n  });\n}\napp.get(() => {\n});\nx;",
  );
  expect([4, 7, 8].map(file.functionAround)).toEqual([
    { name: "f", line: 2, column: 10, startLine: 1, endLine: 5 },
    { name: "(anonymous)", line: 6, column: 9, startLine: 6, endLine: 7 },
    null,
  ]);
});

test("an index depends on no path, and is empty for minified code", async () => {
  const text = "export const a = () => <b>{c(D)}</b>; // e";
  expect(await indexFile("x/a.ts", text)).toEqual(await indexFile("b.tsx", text));
  expect((await indexFile("a.ts", text)).keys).toEqual(
    expect.arrayContaining(["d:a", "c:c", Key.mentions(hashOf("D"))]),
  );
  expect((await indexFile("a.js", "f();".repeat(5_000))).keys).toEqual([]);
  expect([await indexFile("a.kt", text), await readCode("a.kt", text)]).toEqual([null, null]);
});
