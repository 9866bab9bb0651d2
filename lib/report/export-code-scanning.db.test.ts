import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { castVote } from "@/lib/review/cast-vote";
import { importLog } from "@/test/runs";
import { at, sarifResult, schemaErrors } from "@/test/sarif";
import { findingsOf, makeProject } from "@/test/site";
import { exportFindings } from "./export-findings";

async function exported(input = {}) {
  const file = await exportFindings(await ownerCaller(), "depot", { format: "code-scanning", ...input });
  const written = await text(file.text);
  return { written, log: JSON.parse(written), notes: file.notes };
}

const quoting = (path, line) =>
  at(path, line, { startColumn: 3, endColumn: 9, snippet: { text: `private_code(${line})` } });
const suppressions = [{ kind: "inSource", justification: "private comment" }];
const resultIn = (path, fields) => sarifResult({ locations: [quoting(path, 2)], ...fields });
const inRepository = (name) => ({
  versionControlProvenance: [{ repositoryUri: `https://github.com/${name}` }],
});

test("it gives places and verdicts, and no source, reason or voter", async () => {
  const steps = [{ location: quoting("bug.c", 1) }, { location: { message: { text: "Nowhere" } } }];
  const rules = [{ id: "leak", help: { text: "Close it. Always.\n\nHere is how." } }];
  await importLog(
    [
      resultIn("bug.c", { suppressions, codeFlows: [{ threadFlows: [{ locations: steps }] }] }),
      resultIn("harmless.c"),
      resultIn("suppressed.c", { suppressions }),
      sarifResult({
        ruleId: "size",
        locations: [{ physicalLocation: { artifactLocation: { uri: "big.c" } } }],
      }),
      sarifResult({ locations: [] }),
    ],
    { run: { rules } },
  );
  const [bug, harmless] = await findingsOf("depot");
  const owner = await ownerCaller();
  await castVote(owner, bug.id, { verdict: "bug", reason: "private reason" });
  await castVote(owner, harmless.id, { verdict: "mitigated", reason: "private reason" });

  const { written, log, notes } = await exported();
  expect(schemaErrors(log)).toEqual([]);
  expect(written).not.toMatch(new RegExp(`private|Nowhere|${owner.reviewer.name}`));
  expect(notes).toEqual([expect.stringContaining("1 finding with no file")]);
  expect(log.properties.notes).toEqual(notes);
  const [{ results, tool }] = log.runs;
  expect(results.map((result) => result.suppressions.length)).toEqual([0, 1, 1, 0]);
  expect(results.map(({ locations }) => locations[0].physicalLocation.region)).toMatchObject([
    ...Array(3).fill({ startLine: 2, startColumn: 3, endColumn: 9 }),
    { startLine: 1 },
  ]);
  expect(results[0].codeFlows[0].threadFlows[0].locations).toHaveLength(1);
  expect(tool.driver.rules.map((rule) => [rule.shortDescription.text, rule.fullDescription.text])).toEqual([
    ["Close it.", "Close it. Always."],
    ["Linter reported size.", "Linter reported size."],
  ]);

  const sarif = (await exported({ format: "sarif", results: "all", q: "bug.c" })).log;
  expect(sarif.runs[0].results.map((result) => result.suppressions)).toEqual([[]]);
});

test("a tool that reports nothing any more keeps its run, so that GitHub closes its alerts", async () => {
  const run = inRepository("example/gate");
  await importLog([resultIn("a.c")], { run });
  await importLog([], { run });
  const { log, notes } = await exported();
  expect(log.runs).toMatchObject([{ tool: { driver: { name: "Linter" } }, results: [] }]);
  expect(notes).toEqual(["Left out 1 finding that the latest runs no longer report."]);
});

test("it has at most 20 runs, each with its own id, and names the rest", async () => {
  for (let index = 0; index < 21; index++)
    await importLog([resultIn("a.c")], { run: { name: `Tool${index}`, automationDetails: { id: "all/7" } } });
  const { log, notes } = await exported();
  expect(new Set(log.runs.map((run) => run.automationDetails.id)).size).toBe(20);
  expect(log.runs).toHaveLength(20);
  expect(notes).toEqual([expect.stringContaining("1 finding of Tool20")]);
  expect((await exported({ tool: "tool20" })).log.runs).toHaveLength(1);
});

test("it is for one repository and branch that exist, and for maintainers", async () => {
  const { member } = await makeProject();
  await importLog([resultIn("a.c")], { run: inRepository("example/gate") });
  await expect(exported()).rejects.toThrow(/Name one of .*example\/gate/);
  const { log, notes } = await exported({ repository: "Example/Gate" });
  expect(log.runs.map((run) => run.results.length)).toEqual([1]);
  expect(notes).toEqual(["Left out 3 findings of other repositories."]);
  for (const wrong of [{ repository: "example/other" }, { branch: "absent" }, { tool: "Absent" }])
    await expect(exported({ repository: "example/gate", ...wrong })).rejects.toMatchObject({
      code: "not_found",
    });
  for (const wrong of [{ branch: "*" }, { q: "private" }])
    await expect(exported({ repository: "example/gate", ...wrong })).rejects.toMatchObject({
      code: "invalid_input",
    });
  await expect(
    exportFindings(await member("voter"), "depot", { format: "code-scanning" }),
  ).rejects.toMatchObject({ code: "forbidden" });
});
