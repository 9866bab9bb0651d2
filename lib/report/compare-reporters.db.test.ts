import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { castVote } from "@/lib/review/cast-vote";
import { browseFindings } from "@/lib/review/list-findings";
import { viewFinding } from "@/lib/review/view-finding";
import { answerAudit, importInOrder, resultsOf } from "@/test/audits";
import { expectFiltersToListTheirFindings } from "@/test/figures";
import { analyze, importLog, script } from "@/test/runs";
import { at, sarifResult } from "@/test/sarif";
import { findingsOf, memberOf } from "@/test/site";
import { compareReporters, listReporters } from "./compare-reporters";
import { drawAudit } from "./draw-audit";

const compare = async (a, b) => compareReporters(await ownerCaller(), "depot", { a, b });
const countsOf = ({ a, b }) => [a.alone, a.shared, b.shared, b.alone].map(({ findings }) => findings.count);
const region = (from, to) => sarifResult({ locations: [at("app.py", from, { endLine: to })] });

test("two tools' findings meet where their flagged lines do, and each part can be audited", async () => {
  const owner = await ownerCaller();
  await importInOrder(resultsOf("leak", 80, "app.py"));
  await importInOrder(
    [region(71, 75), region(80, 80), region(60, 200), region(90, 90), ...resultsOf("leak", 2)],
    { name: "Other" },
  );
  const before = await compare("tool:linter", "tool:Other");
  expect(countsOf(before)).toEqual([73, 7, 3, 3]);
  expect(before.a.shared.precision).toMatchObject({ available: false, count: 7 });
  await expectFiltersToListTheirFindings(owner, "depot", before, 6);

  expect(await drawAudit(owner, "depot", { size: 20, subject: before.a.shared.subject })).toMatchObject({
    size: 7,
  });
  expect(await answerAudit(Object.fromEntries(new URLSearchParams(before.a.shared.subject)))).toHaveLength(7);
  await answerAudit();
  const { a } = await compare("tool:linter", "tool:Other");
  expect(a.shared.precision).toMatchObject({ isExact: true, count: { estimate: 3 } });
  expect(a.alone.precision).toMatchObject({
    isExact: false,
    audited: 28,
    share: { estimate: expect.closeTo(0.25) },
  });
});

test("two runs of a tool share findings, also on a branch, and what only one has can be audited", async () => {
  const owner = await ownerCaller();
  await analyze({ "ops.py": script("ping", "trace") });
  await analyze(
    { "ops.py": `${script("trace")}${"\n".repeat(30)}def stop():\n    run(halt)\n` },
    { branch: "next" },
  );
  const [second, first] = (await listReporters(owner, "depot")).runs.map(({ reporter }) => reporter);
  const before = await compare(first, second);
  expect(countsOf(before)).toEqual([1, 1, 1, 1]);
  await expectFiltersToListTheirFindings(owner, "depot", before, 6);

  await drawAudit(owner, "depot", { size: 5, subject: before.b.alone.subject });
  expect(await answerAudit({}, ({ branch }) => (branch ? "bug" : "mitigated"))).toHaveLength(3);
  const { a, b } = await compare(first, second);
  expect([a.alone, b.alone, b.all].map(({ precision }) => precision.share.estimate)).toEqual([0, 1, 0.5]);
});

test("a wrong side is named, and another project's run is none", async () => {
  await importLog(resultsOf("leak", 1));
  await importLog(resultsOf("leak", 1), { slug: "other" });
  const [{ reporter }] = (await listReporters(await ownerCaller(), "other")).runs;
  for (const [side, message] of [
    ["tool:absent", /no tool/],
    [reporter, /no run/],
    ["Linter", /tool:NAME/],
    ["tool:LINTER", /different/],
  ])
    await expect(compare("tool:Linter", side)).rejects.toThrow(message);
});

test("a finding links to other tools' findings at its place only once the reviewer has voted", async () => {
  await importLog([region(5, 5), region(5, 6), region(9, 9)]);
  await importLog([region(4, 5)], { run: { name: "Other" } });
  const [voter, findings] = [await memberOf("depot", "voter"), await findingsOf("depot")];
  const [own, other] = [findings[0], findings[3]];
  expect(JSON.stringify(await viewFinding(voter, own.id))).not.toContain(other.id);
  expect((await browseFindings(voter, "depot", { alsoBy: "tool:Other" })).total).toBe(0);
  await castVote(voter, own.id, { verdict: "bug" });
  expect((await viewFinding(voter, own.id)).results.otherTools).toMatchObject([
    { id: other.id, tool: "Other" },
  ]);
});
