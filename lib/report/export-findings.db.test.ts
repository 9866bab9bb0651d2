import { text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { alertOf } from "@/lib/db/findings/findings";
import { castVote } from "@/lib/review/cast-vote";
import { ruleOnFinding } from "@/lib/review/rule-on-finding";
import { dotGraph, issueBody, restIssue } from "@/test/issues";
import { importRun, resultAt } from "@/test/runs";
import { at, codeFlow, sarifLog, sarifResult, schemaErrors } from "@/test/sarif";
import { findingsOf, importInto, makeProject, STRANGER } from "@/test/site";
import { exportFindings } from "./export-findings";

const exported = async (caller, input, slug = "depot") =>
  text((await exportFindings(caller, slug, input)).text);
const records = (lines) =>
  lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

const [form, header, query] = [
  ["form[0]", "a b.c", 1],
  ["header", "a b.c", 2],
  ["query", "b.c", 9],
];
const FLAGGED = sarifResult({
  locations: [at("a b.c", 2, { startColumn: 3, endColumn: 9, snippet: { text: "run(x)" } }), at("b.c", 4)],
  relatedLocations: [1, 2].map(() => ({
    ...at("b.h", 7, { startColumn: 2 }),
    message: { text: "Set x[0]." },
  })),
  codeFlows: [codeFlow(form, query), codeFlow(form, header, query)],
  suppressions: [{ kind: "inSource", justification: "Trusted input." }],
});
const RULE = {
  id: "leak",
  help: { text: "Close it.", markdown: "**Close** it." },
  helpUri: "https://example.com/a|b#c#d",
  properties: { "security-severity": "9.1", tags: ["CWE-404"] },
};

/** Findings from every source, with twins and one that is no longer reported. */
async function mixedProject() {
  const first = restIssue(1, {
    labels: ["tiny", "experts: :+1:"],
    reactions: { "+1": 2 },
    finding: { evidence: dotGraph({ keep: ["store"] }) },
  });
  const made = await makeProject({ issues: [first, restIssue(2), restIssue(3)] });
  await importInto("depot", issueBody({ path: "saved.go" }));
  await importInto(
    "depot",
    JSON.stringify(sarifLog([FLAGGED, FLAGGED, sarifResult({ locations: [] })], { rules: [RULE] })),
  );
  await importRun([resultAt(10, { goVersion: "1.21" }), resultAt(50, { shelf: "rack" })]);
  await importRun([resultAt(10, { goVersion: "1.21" })]);
  await importInto("depot", "mode: set\ngithub.com/example/depot/stock/crates.go:1.1,99.2 1 1");
  return made;
}

test("the export imports again with the same findings and no votes, and runs go on matching them", async () => {
  const { owner, ids } = await mixedProject();
  await castVote(owner, ids[0], { verdict: "bug" });
  const original = await exported(owner, { results: "all" });
  expect(await importInto("copy", original)).toMatchObject({ created: 9, failed: [] });
  const copied = records(await exported(owner, { results: "all" }, "copy"));
  const content = ({ id, votes, consensus, ...rest }) => rest;
  expect(copied.map(content)).toEqual(records(original).map(content));
  expect(copied.flatMap((finding) => finding.votes)).toEqual([]);
  for (const slug of ["copy", "depot"])
    expect(await importInto(slug, original)).toMatchObject({ unchanged: 9 });
  expect(await importRun([resultAt(12)], {}, "copy")).toMatchObject({ created: 0, updated: 1 });
});

test("the SARIF log is valid, and settled harmless findings are suppressed with the reason", async () => {
  const { owner, ids, member } = await mixedProject();
  await castVote(owner, ids[0], { verdict: "mitigated", reason: "It is only read." });
  await ruleOnFinding(owner, ids[1], { verdict: "desirable", reason: "The last one is meant." });
  await castVote(await member("voter"), ids[2], { verdict: "mitigated" });
  const log = JSON.parse(await exported(owner, { format: "sarif", results: "all" }));
  expect(schemaErrors(log)).toEqual([]);
  const results = log.runs.flatMap((run) => run.results);
  expect(results).toHaveLength(8);
  const reasonsOf = (id) =>
    results
      .find((result) => result.partialFingerprints["vetboardId/v1"] === id)
      .suppressions.map((entry) => entry.justification);
  expect(ids.map(reasonsOf)).toEqual([
    ["Mitigated: It is only read."],
    ["Desirable Behavior: The last one is meant."],
    [],
  ]);
});

test("what a tool said survives SARIF out and in", async () => {
  const { owner } = await mixedProject();
  await importInto("copy", await exported(owner, { format: "sarif", tool: "Linter" }));
  const said = async (slug) =>
    (await findingsOf(slug))
      .filter((finding) => finding.path === "a b.c")
      .map((finding) => ({ ...alertOf(finding), ruleHelpUrl: null }));
  expect(await said("copy")).toHaveLength(2);
  expect(await said("copy")).toEqual(await said("depot"));
});

test("an empty SARIF log is valid, which a broken one is not", async () => {
  const { owner } = await makeProject();
  expect(schemaErrors(JSON.parse(await exported(owner, { format: "sarif", q: "absent" })))).toEqual([]);
  expect(schemaErrors(sarifLog([{}]))).not.toEqual([]);
});

test("no cell of the CSV runs as a formula", async () => {
  const messages = ["=1+1", "+1", "-1", "@SUM(A1)"];
  const issues = messages.map((message, index) =>
    restIssue(index + 1, { labels: [message], finding: { message, path: message, code: "\t=1\n" } }),
  );
  const { owner } = await makeProject({ issues });
  const rows = parse(await exported(owner, { format: "csv" }), { columns: true });
  expect(rows.map((row) => row.message)).toEqual(messages.map((message) => `'${message}`));
  expect(rows.flatMap(Object.values).filter((cell) => /^[=+@\t\r-]/.test(cell))).toEqual([]);
});

test("a reviewer's export is blind, and only a maintainer may ask for everything", async () => {
  const { ids, owner, member } = await makeProject({ isPublic: true });
  const voter = await member("voter");
  await castVote(owner, ids[0], { verdict: "mitigated", reason: "hidden reason" });
  for (const format of ["jsonl", "csv", "sarif"])
    expect(await exported(voter, { format })).not.toMatch(/hidden reason|"mitigated"|,mitigated,/);
  expect(await exported(STRANGER, { format: "sarif" })).not.toContain("hidden reason");
  await expect(exported(voter, { results: "all" })).rejects.toMatchObject({ code: "forbidden" });
});
