import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { analysePatterns } from "@/lib/go/measure/analyse-samples";
import { analyseLoop, type LoopAlert } from "./analyse-loop";
import { reindent } from "./reindent";

const patterns = await analysePatterns(readFileSync("lib/review/practice/patterns.jsonl", "utf8"));

function analyse(lines: string[], alert: Partial<LoopAlert> = {}) {
  const { firstLine = 1 } = alert;
  return analyseLoop({
    code: `${lines.join("\n")}\n`,
    firstLine,
    lastLine: firstLine + lines.length - 1,
    variable: "v",
    flaggedLine: null,
    kind: null,
    goVersion: null,
    ...alert,
  });
}

const loop = (...body: string[]) => ["for _, v := range items {", ...body, "}"];
const KEEP = "kept = append(kept, &v)";

describe("the sample patterns", () => {
  it("are never read wrongly", () => {
    const wrong = patterns.filter(
      ({ verdict, analysis }) => ![verdict, "unsure"].includes(analysis.reading.suggestion),
    );
    expect(wrong.map(({ id }) => id)).toEqual([]);
  });

  it("are decided in at least four of five cases that the code can decide", () => {
    const decidable = patterns.filter(({ verdict }) => verdict === "bug" || verdict === "mitigated");
    const decided = decidable.filter(({ verdict, analysis }) => analysis.reading.suggestion === verdict);
    expect(decided.length / decidable.length).toBeGreaterThanOrEqual(0.8);
  });
});

it.each([
  [null, loop(KEEP), true],
  ["1.21", loop(KEEP), false],
  [null, loop("n += v"), false],
  [null, ["for _, v = range items {", KEEP, "}"], false],
])(
  "with Go version %s, the reading of %j says that the version is unknown: %s",
  async (goVersion, lines, says) => {
    const { reading } = await analyse(lines, { goVersion });
    expect(reading.reason.includes("The Go version is unknown")).toBe(says);
  },
);

describe("uses", () => {
  const marks = async (lines: string[]) =>
    (await analyse(lines)).uses.map(({ line, name, kind }) => `${line} ${name} ${kind}`);

  it("say what happens to the variable", async () => {
    expect(
      await marks(loop("n += v.Size", "v.Size = 0", "show(v)", KEEP, "go func() { show(v) }()")),
    ).toEqual(["1 v declared", "2 v read", "3 v written", "4 v passed", "5 v kept", "6 v captured"]);
  });

  it("leave out whatever only shares the name", async () => {
    const body = [
      "x.v = T{v: 1}",
      "func(v int) { show(v) }(0)",
      "for v := range other { show(v) }",
      "v := v",
      "show(&v)",
    ];
    expect(await marks(loop(...body))).toEqual(["1 v declared", "5 v read"]);
  });

  it("include aliases", async () => {
    expect(await marks(loop("p := &v", "check(p)", "best = p"))).toEqual([
      "1 v declared",
      "2 p declared",
      "2 v read",
      "3 p passed",
      "4 best written",
      "4 p kept",
    ]);
  });

  it("count columns in UTF-16 units and lines from the first", async () => {
    const { uses } = await analyse(loop('log("😀é", &v)'), { firstLine: 40 });
    expect(uses[1]).toEqual({
      line: 41,
      start: 12,
      end: 13,
      name: "v",
      kind: "passed",
      byAddress: true,
      leavesLoop: false,
      callee: "log",
      note: "address passed to log",
    });
  });

  it("say which are followed by leaving the loop", async () => {
    const { uses } = await analyse(loop("if v.Ready {", "found = &v", "break", "}"));
    expect(uses.filter(({ name }) => name === "v").map(({ leavesLoop }) => leavesLoop)).toEqual([
      false,
      false,
      true,
    ]);
  });

  it("are marked for a variable of a loop that is not quoted", async () => {
    const { uses, reading } = await analyse(["for range items {", "go func() { show(v) }()", "}"]);
    expect(uses).toMatchObject([{ line: 2, kind: "captured" }]);
    expect(reading.suggestion).toBe("unsure");
  });
});

it("lists calls with the arguments that carry the variable", async () => {
  const { calls } = await analyse(
    loop("pkg.Check(len(x), &v, v.Name)", "v.Run(int(n), rest...)", "a.b.Other(T{&v})"),
  );
  expect(calls).toEqual([
    { line: 2, start: 4, end: 9, name: "Check", arity: 3, argumentIndexes: [1] },
    { line: 3, start: 2, end: 5, name: "Run", arity: null, argumentIndexes: [-1] },
    { line: 4, start: 4, end: 9, name: "Other", arity: 1, argumentIndexes: [0] },
  ]);
});

it.each([
  ["k", "check(&k, v)"],
  ["v", "check(k, &v)"],
])("infers the variable %s from %s", async (variable, statement) => {
  const analysis = await analyse(["for k, v := range items {", statement, "}"], { variable: null });
  expect(analysis).toMatchObject({ variable, variableInferred: true });
});

describe("the reading", () => {
  it.each([null, 1, 2, 3])("does not depend on flagged line %s", async (flaggedLine) => {
    const { reading } = await analyse(loop("check(&v)", KEEP), { flaggedLine });
    expect(reading).toMatchObject({ suggestion: "bug", line: 3 });
  });

  it("is about the flagged one of two neighbouring loops", async () => {
    const { reading } = await analyse([...loop(KEEP), ...loop("show(v)")], { flaggedLine: 5 });
    expect(reading.suggestion).toBe("mitigated");
  });

  it("allows that a label out of view may be the loop's own", async () => {
    const { reading } = await analyse(loop("for range other {", KEEP, "continue outer", "}", "break"));
    expect(reading.suggestion).toBe("unsure");
  });

  it.each([
    ["1.21", ":=", "bug"],
    ["1.22", ":=", "mitigated"],
    ["1.22", "=", "bug"],
  ])("under Go %s with %s is %s", async (goVersion, operator, suggestion) => {
    const { reading } = await analyse([`for _, v ${operator} range items {`, KEEP, "}"], { goVersion });
    expect(reading.suggestion).toBe(suggestion);
  });
});

describe("with the whole file", () => {
  const fileWith = (lines: string[], after = "") =>
    [
      "package depot",
      "func run(items []Item, d *Depot) { var found *Item",
      ...lines,
      `${after} }`,
      "type Item struct { Size int; Next *Item }",
      "type Depot struct { items []*Item }",
      "func (i *Item) Ship() { show(i.Size) }",
      "func (i Item) Weigh() { show(i.Size) }",
      "func (d *Depot) Admit(i *Item) { d.items = append(d.items, i) }",
      "func depth(i *Item, n int) int { if n == 0 { return i.Size }; return depth(i, n-1) }",
    ].join("\n");

  it.each([
    ["go v.Ship()", "bug"],
    ["go v.Weigh()", "mitigated"],
    ["v.Ship()", "mitigated"],
    ["hooks = append(hooks, v.Ship)", "bug"],
    ["hooks = append(hooks, v.Weigh)", "mitigated"],
    ["d.Admit(&v)", "bug"],
    ["depth(&v, 3)", "mitigated"],
    ["sizes = append(sizes, &v.Size)", "bug"],
    ["sizes = append(sizes, &v.Next.Size)", "mitigated"],
  ])("decides %s as %s, which the loop alone cannot", async (statement, suggestion) => {
    const lines = loop(statement);
    expect((await analyse(lines, { firstLine: 3 })).reading.suggestion).toBe("unsure");
    const { reading } = await analyse(lines, { firstLine: 3, file: fileWith(lines) });
    expect(reading).toMatchObject({ suggestion, line: 4 });
  });

  it.each([
    ["show(found.Size)", "bug"],
    ["show(found != nil)", "mitigated"],
  ])("reads a match that is followed by %s as %s", async (after, suggestion) => {
    const lines = loop("if v.Size > 1 { found = &v }");
    const { reading } = await analyse(lines, { firstLine: 3, file: fileWith(lines, after) });
    expect(reading.suggestion).toBe(suggestion);
  });

  it("ignores a file that does not hold the code", async () => {
    const { reading } = await analyse(loop("check(&v)"), { firstLine: 3, file: fileWith(loop(KEEP)) });
    expect(reading.suggestion).toBe("unsure");
  });

  it("gives lines of the snippet where gofmt has moved them", async () => {
    const file = fileWith(loop("show(&v)", "", "", KEEP));
    const analysis = await analyse(loop("show(&v)", "", KEEP), {
      firstLine: 3,
      lastLine: 8,
      flaggedLine: 7,
      file,
    });
    expect(analysis).toMatchObject({ flaggedLine: 6, flaggedLineApproximate: false, reading: { line: 6 } });
  });
});

describe("a flagged line that gofmt has moved", () => {
  it("is exact when only one use can be meant", async () => {
    const analysis = await analyse(loop("", KEEP), { lastLine: 6, flaggedLine: 5 });
    expect(analysis).toMatchObject({ flaggedLine: 3, flaggedLineApproximate: false });
  });

  it("is approximate among several", async () => {
    const analysis = await analyse(loop("check(&v)", "", "check(&v)"), { lastLine: 7, flaggedLine: 6 });
    expect(analysis).toMatchObject({ flaggedLine: 4, flaggedLineApproximate: true });
  });
});

describe("code that cannot be read", () => {
  it.each([
    ["empty", []],
    ["truncated", loop(KEEP).slice(0, -1)],
    ["not Go", ["for v in items:", "    kept.append(v)"]],
    ["deeply nested", loop(`x = ${"(".repeat(20_000)}v${")".repeat(20_000)}`)],
    ["huge", loop("show(v)\n".repeat(50_000))],
  ])("is unsure when %s", async (_, lines) => {
    expect((await analyse(lines)).reading.suggestion).toBe("unsure");
  });

  it("never crashes, and marks only the names that it says", async () => {
    const tokens = patterns.flatMap(({ code }) => code.split(/\b/));
    const damaged = fc
      .tuple(
        fc.constantFrom(...patterns),
        fc.nat(200),
        fc.nat(12),
        fc.array(fc.constantFrom(...tokens), { maxLength: 4 }),
      )
      .map(
        ([{ code }, at, length, inserted]) => code.slice(0, at) + inserted.join("") + code.slice(at + length),
      );
    const property = fc.asyncProperty(fc.oneof(damaged, fc.string({ unit: "binary" })), async (text) => {
      const lines = reindent(text).split("\n");
      const { uses } = await analyse(lines, { variable: null });
      for (const { line, start, end, name } of uses) expect(lines[line - 1]?.slice(start, end)).toBe(name);
    });
    await fc.assert(property, { seed: 22, numRuns: 500 });
  });
});
