import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { parseLines } from "@/lib/go/measure/analyse-samples";
import { scanStatements, scanTexts } from "@/lib/go/measure/scan-texts";

const read = (name) => readFileSync(path.join(import.meta.dirname, name), "utf8");

function splitAt(marker, text) {
  const [before, ...parts] = text.split(new RegExp(`^${marker} (.*)\n`, "m"));
  return { before, parts: parts.flatMap((part, i) => (i % 2 === 0 ? [[part, parts[i + 1]]] : [])) };
}

const CHECKOUT = splitAt("---", read("cases/checkout.txt")).parts;

/** The body starts at line 6, in a loop over values of the checkout's struct `Job`. */
function scanBody(body, files = []) {
  const main = `package depot
import ("strings"; "testing"; "example.com/depot/store"; "example.org/outside")
func run(t *testing.T) {
	jobs, _ := load()
	for _, job := range jobs {
${body}
	}
}
`;
  return scanTexts(new Map([...CHECKOUT, ...files, ["run.go", main]]), "run.go");
}

const scanAlone = (text) => scanTexts(new Map([["a.go", text]]), "a.go");

describe("the kind of finding, or none", () => {
  it.each(splitAt("===", read("cases/loops.txt")).parts)("%s", async (title, text) => {
    const { before, parts } = splitAt("---", text);
    const { findings, problem } = await scanBody(before, parts);
    expect(problem).toBeNull();
    expect(findings.map(({ kind }) => kind).join() || "none", findings[0]?.message).toBe(title.split(":")[0]);
  });
});

describe("every bug is reported, with no declarations in view", () => {
  const patterns = parseLines(read("../../review/practice/patterns.jsonl"));
  const misleading = ["stores", "calls"].flatMap(
    (name) => splitAt("===", read(`../reading/cases/${name}.txt`)).parts,
  );
  it.each([
    ...patterns.filter(({ verdict }) => verdict !== "mitigated").map(({ id, code }) => [id, code]),
    ...misleading.filter(([title]) => /^(?:bug|unsure \(bug)/.test(title)),
  ])("%s", async (_, code) => {
    expect((await scanStatements(code)).findings).not.toEqual([]);
  });
});

describe("a finding", () => {
  it("is made once for each variable, and names all of its uses", async () => {
    const { findings } = await scanStatements(
      "for i, v := range all {\n\tuse(v)\n\ta = append(a, &v)\n\tb = append(b, &v)\n\tgo func() { use(i) }()\n}",
    );
    expect(findings).toMatchObject([
      { variable: "i", kind: "closure", flaggedLine: 7, startLine: 3, endLine: 8 },
      {
        variable: "v",
        flaggedLine: 5,
        message: "The address of v is stored in a. The loop uses v at lines 4, 5, 6.",
      },
    ]);
  });

  it("flags the use that is a bug rather than an earlier one that may be", async () => {
    const { findings } = await scanBody("outside.Read(&job)\nkept = append(kept, &job)");
    expect(findings).toMatchObject([{ kind: "store", flaggedLine: 7 }]);
  });

  it("has a graph of only the calls that carry the address to where it is kept", async () => {
    const [finding] = (await scanBody("load(); store.Read(&job.ID); store.Keep(&job.ID)")).findings;
    expect(finding.graphs).toEqual([
      {
        purpose: "writes-pointer",
        format: "dot",
        root: 0,
        nodes: [
          { label: "Keep/1", path: "store/store.go", line: 17 },
          { label: "Add/1", path: "store/store.go", line: 15 },
        ],
        edges: [[0, 1]],
      },
    ]);
    expect(finding.related).toEqual(["store/store.go", "job.go"]);
  });
});

describe("loops are found however they are written", () => {
  it.each([
    [
      "in a variable's value",
      "var (\n\ta = 1.\n\tf = func() { for _, v := range s { k = append(k, &v) } }\n)",
    ],
    ["in a generic method", "func (s *Set[K, V]) f() { for k := range s.m { s.k = append(s.k, &k) } }"],
    ["with a header on several lines", "func f() { for i,\n v := range s { k = append(k, &(v)) } }"],
    ["with two counters", "func f() { for i, j := 0, 9; i < j; i, j = i+1, j-1 { k = append(k, &j) } }"],
    [
      "on one line with another",
      "func f() { for i := range s { for _, v := range s[0] { k = append(k, &v) } } }",
    ],
    ["with a name that is not ASCII", "func f() { for _, été := range s { k = append(k, &été) } }"],
    [
      "after braces in text",
      "const c = `}\nfunc {` // {\nvar r = '{'\nfunc f() { for v := range s { k <- &v } }",
    ],
  ])("%s", async (_, code) => {
    expect(await scanAlone(`package a\n${code}\n`)).toMatchObject({
      findings: [{ path: "a.go" }],
      problem: null,
    });
  });
});

describe("a file that does not parse is reported with a line", () => {
  it.each([
    ["an error in a function with no loop", "package a\n\nfunc f() {\n\tx := := 1\n}\n", 4],
    [
      "an error after comments",
      "package a\n/* one\ntwo */\ntype T struct {\n\t// three\n\ta int int\n}\n",
      6,
    ],
    ["an error in a loop", "package a\nfunc f() {\n\tfor _, v := range s {\n\t\tk = = &v\n\t}\n}\n", 4],
    ["an unclosed function", "package a\nfunc f() {\n", 2],
    ["an unclosed comment", "package a\n\n/* note\n", 3],
    ["a statement outside any function", "package a\nx := 1\n", 2],
    ["no package clause", "func f() {}\n", 1],
    ["an empty file", "", 1],
  ])("%s", async (_, text, line) => {
    expect(await scanAlone(text)).toEqual({
      findings: [],
      problem: expect.stringContaining(`line ${line}.`),
    });
  });
});
