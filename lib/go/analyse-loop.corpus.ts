import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { analyseCorpus, analyseIssue, parseLines } from "@/lib/go/measure/analyse-samples";

const read = (name: string) => readFileSync(path.resolve("../shared/data/findings", name), "utf8");
const loops = await analyseCorpus(read("issues.jsonl"), read("expected.jsonl"));

it("reads none of the loops that the compiler proves harmless as a bug", () => {
  const harmless = loops.filter(({ compilerEscapes }) => compilerEscapes === false);
  expect(harmless).toHaveLength(74);
  expect(
    harmless.filter(({ analysis }) => analysis.reading.suggestion === "bug").map(({ number }) => number),
  ).toEqual([]);
});

it("decides more than a fifth of all loops from their snippets", () => {
  const decided = loops.filter(({ analysis }) => analysis.reading.suggestion !== "unsure");
  expect(decided.length / loops.length).toBeGreaterThan(0.2);
});

it("infers the analyzer's variable wherever it decides without being told", () => {
  const inferred = loops.filter(
    ({ analysis }) => analysis.variableInferred && analysis.reading.suggestion !== "unsure",
  );
  expect(inferred.length).toBeGreaterThan(0);
  expect(inferred.map(({ analysis }) => analysis.variable)).toEqual(inferred.map(({ variable }) => variable));
});

it("puts every flagged line on a use of the variable", () => {
  const misplaced = loops.filter(
    ({ analysis: { flaggedLine, uses } }) =>
      flaggedLine !== null && !uses.some(({ line }) => line === flaggedLine),
  );
  expect(misplaced.map(({ number }) => number)).toEqual([]);
});

it("reads atomic-enterprise as a bug at line 83", async () => {
  const issue = await analyseIssue(read("saved-pages/atomic-enterprise.txt"));
  expect(issue?.analysis.reading).toMatchObject({ suggestion: "bug", line: 83 });
  expect(issue?.analysis.uses.filter(({ kind }) => kind === "kept").map(({ line }) => line)).toEqual([
    83, 88,
  ]);
});

it.each(["operator", "global-scheduler"])("leaves %s to its callees", async (name) => {
  const issue = await analyseIssue(read(`saved-pages/${name}.txt`));
  expect(issue?.analysis.reading.suggestion).toBe("unsure");
});

it("marks the right columns in awkward files", async () => {
  const bodies = parseLines(read("edge-cases.jsonl")).map(({ body }) => body);
  const issues = await Promise.all(bodies.map(analyseIssue));
  const marks = issues.flatMap((issue) =>
    (issue?.analysis.uses ?? []).map(({ line, start, end, name }) => [
      issue?.code.split("\n")[line - issue.firstLine]?.slice(start, end),
      name,
    ]),
  );
  expect(marks.length).toBeGreaterThan(0);
  expect(marks.filter(([shown, name]) => shown !== name)).toEqual([]);
});
