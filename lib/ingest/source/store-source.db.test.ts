import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { deleteProject } from "@/lib/db/projects/projects";
import { castVote } from "@/lib/review/cast-vote";
import { goMod } from "@/test/checkouts";
import { importLog } from "@/test/runs";
import { at, sarifResult } from "@/test/sarif";
import { findingsOf } from "@/test/site";

const resultAt = (...place) => sarifResult({ locations: [at(...place)] });
const storedTexts = async () => (await db().sourceText.findMany()).map(({ text }) => text).sort();
const storedFiles = async () =>
  (await db().sourceFile.findMany()).map(({ path, isNamed }) => (isNamed ? `${path} named` : path)).sort();

test("all the code is stored once by content, runs on it share a checkout, and what is unused goes", async () => {
  const files = { "a.py": "one\r\n", "b.py": "two\n", "copy.py": "one\n", "notes.md": "other" };
  expect(await importLog([resultAt("a.py", 1)], { files, confirmsPublic: true })).toMatchObject({
    source: { files: 3, new: 3 },
    notes: [expect.stringContaining("shows only the files that results name")],
  });
  const other = { files, confirmsPublic: true, run: { name: "Other" } };
  expect((await importLog([resultAt("b.py", 1)], other)).source).toMatchObject({ files: 3, new: 0 });
  expect(await storedFiles()).toEqual(["a.py named", "b.py named", "copy.py"]);

  files["b.py"] = "three\n";
  expect((await importLog([resultAt("b.py", 1)], other)).source).toMatchObject({ files: 3, new: 1 });
  expect([await storedTexts(), await db().localSource.count()]).toEqual([["one\n", "three\n", "two\n"], 2]);
  await importLog([resultAt("a.py", 1)], { files, confirmsPublic: true });
  const wrongFolder = await importLog([resultAt("a.py", 1)], { files: { "z.py": "" }, confirmsPublic: true });
  expect(wrongFolder).toMatchObject({ unchanged: 1, notes: [expect.stringContaining("was not stored")] });
  expect([await storedTexts(), await db().localSource.count()]).toEqual([["one\n", "three\n"], 1]);
  await deleteProject((await findingsOf("depot"))[0].projectId);
  expect(await storedTexts()).toEqual([]);
});

test("the source wins over a tool's wrong snippets, with a warning, and no vote goes stale", async () => {
  const results = [1, 5].map((startColumn) =>
    resultAt("a.py", 2, { startColumn, snippet: { text: "wrong()" } }),
  );
  await importLog(results);
  const ids = (await findingsOf("depot")).map(({ id }) => id);
  await castVote(await ownerCaller(), ids[0], { verdict: "bug" });
  const files = { "a.py": "first()\nright()\n" };
  expect((await importLog(results, { files })).notes).toEqual([expect.stringContaining("another version")]);
  expect(await importLog(results)).toMatchObject({ unchanged: 2 });
  expect(await findingsOf("depot")).toMatchObject(
    ids.map((id) => ({ id, snippet: files["a.py"], revision: 1 })),
  );
});

test("results that differ only in another location are no copies, and keep their own findings", async () => {
  const importUses = (uses, code) =>
    importLog(
      uses.map((line) => sarifResult({ locations: [at("a.c", 1), at("a.c", 1), at("a.c", line)] })),
      { files: { "a.c": `p = malloc(8);\n${code}` } },
    );
  await importUses([2, 3, 4], "p->a;\np->b;\np->c;\n");
  expect(new Set((await findingsOf("depot")).map(({ copyKey }) => copyKey)).size).toBe(3);
  await importUses([3, 2], "p->b;\np->c;\n");
  const uses = (await findingsOf("depot")).map((row) => row.isReported && JSON.parse(row.locations)[2].line);
  expect(uses).toEqual([false, 2, 3]);
});

test("a Go file's version comes from its go.mod and its build constraint", async () => {
  const files = {
    "go.mod": goMod("1.22"),
    "a.go": "",
    "old.go": "//go:build go1.21\n\npackage a",
    "vendor/x/a.go": "",
  };
  await importLog(
    ["a.go", "old.go", "vendor/x/a.go"].map((path) => resultAt(path, 1)),
    { files },
  );
  expect((await findingsOf("depot")).map(({ goVersion }) => goVersion)).toEqual(["1.22", "1.21", null]);
});
