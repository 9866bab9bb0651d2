import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { findAudit } from "@/lib/db/findings/audit";
import { findProject } from "@/lib/db/projects/projects";
import { findVote } from "@/lib/db/votes/votes";
import { checkGate } from "@/lib/ingest/check-gate";
import { acceptFindings } from "@/lib/ingest/issues/waiting-findings";
import { changeRules } from "@/lib/projects/change-project";
import { viewChanges } from "@/lib/projects/view-changes";
import { exportFindings } from "@/lib/report/export-findings";
import { viewLeaderboard } from "@/lib/report/view-leaderboard";
import { castVote } from "@/lib/review/cast-vote";
import { getFinding, listFindings } from "@/lib/review/list-findings";
import { nextFinding } from "@/lib/review/next-finding";
import { ruleOnFinding } from "@/lib/review/rule-on-finding";
import { answerAll, answerAudit, depotReport, importInOrder, modelNamed, resultsOf } from "@/test/audits";
import { expectFiltersToListTheirFindings } from "@/test/figures";
import { restIssue } from "@/test/issues";
import { analyze, importLog, script } from "@/test/runs";
import { schemaErrors } from "@/test/sarif";
import { findingsOf, importInto, memberOf } from "@/test/site";
import { listRules } from "./list-rules";
import { makeRule, previewRule } from "./make-rule";
import { undoRule } from "./undo-rule";

const rule = async (filter, fields = {}) =>
  makeRule(await ownerCaller(), "depot", {
    filter,
    verdict: "mitigated",
    reason: "Asserts are fine",
    ...fields,
  });
const undo = async ({ id }) => undoRule(await ownerCaller(), "depot", String(id));
const counts = async () => (await listRules(await ownerCaller(), "depot")).items.map(({ count }) => count);
const exported = async (format) =>
  text(
    Readable.from(
      (
        await exportFindings(await ownerCaller(), "depot", {
          format,
          results: format === "code-scanning" ? undefined : "all",
        })
      ).text,
    ),
  );

const noisyLog = (noise = 3) => [
  ...Array.from({ length: noise }, (_, file) => resultsOf("B101", 1, `check${file}.py`)).flat(),
  ...resultsOf("B602", 2),
];

test("a rule takes its findings out of the queue, shows on them, and is undone whole", async () => {
  await importLog(noisyLog());
  const [owner, voter] = [await ownerCaller(), await memberOf("depot", "voter")];
  const before = await findingsOf("depot");
  expect(await previewRule(owner, "depot", { filter: "kind=B101" })).toMatchObject({
    alone: { findings: 3, drawn: 3 },
  });
  const made = await rule("?kind=B101");
  expect(made).toMatchObject({ filter: "kind=B101", isOngoing: true, count: 3, maker: { name: "owner" } });

  const standingRule = { id: made.id, verdict: "mitigated", reason: "Asserts are fine" };
  expect(await getFinding(voter, before[0].id)).toMatchObject({ standingRule, consensus: null });
  const { items } = await listFindings(owner, "depot", { results: "all", standingRule: made.id });
  expect(items).toMatchObject(
    Array(3).fill({ standingRule, consensus: { status: "unreviewed", verdict: null } }),
  );
  expect((await listFindings(voter, "depot", {})).counts.standingRule).toContainEqual({
    value: "any",
    count: 3,
  });

  await undo(made);
  expect(await findingsOf("depot")).toEqual(before);
  await expect(undo(made)).rejects.toMatchObject({ code: "not_found" });
  const summary = `Rule ${made.id}, Mitigated for kind=B101, in later runs too`;
  expect((await viewChanges(owner, "depot", {})).changes.slice(0, 2)).toMatchObject([
    { before: summary },
    { after: summary },
  ]);

  const again = await rule("kind=B101");
  expect((await answerAll(voter, {})).map(({ kind }) => kind)).toEqual(["B602", "B602"]);
  await undo(again);
  expect(await answerAll(voter, {})).toHaveLength(3);
});

test("only an ongoing rule covers later runs, branches and issues, and the newest rule decides", async () => {
  await importLog(noisyLog(), { branch: "main" });
  await rule("kind=B101&kind=goroutine&kind=reassigned");
  const newest = await rule("path=*.py&not-kind=B602", { isOngoing: false, verdict: "bug" });
  expect(await counts()).toEqual([3, 0]);
  await importLog(noisyLog(4), { branch: "main" });
  await importLog(noisyLog(6), { branch: "topic" });
  await importInto("depot", [restIssue(1)]);
  expect(await counts()).toEqual([3, 4]);
  await undo(newest);
  expect(await counts()).toEqual([7]);
});

test("a chosen finding leaves its rule while its code is other", async () => {
  const code = script("ping");
  await analyze({ "a.py": code });
  await rule("path=a.py", { isOngoing: false });
  await analyze({ "a.py": code.replace("run(command)", "run(command, shell)") });
  expect([(await findingsOf("depot")).length, await counts()]).toEqual([1, [0]]);
  await analyze({ "a.py": code });
  expect(await counts()).toEqual([1]);
});

test("a rule says nothing of a branch that has older code, or has moved the finding out of its path", async () => {
  const [unsafe, owner] = [script("ping"), await ownerCaller()];
  const safe = unsafe.replace("run(command)", "run(quote(command))");
  const rulesOn = async (branch) =>
    (await listFindings(owner, "depot", { branch, reported: "true" })).items.map(
      ({ standingRule }) => standingRule?.id,
    );
  await analyze({ "old/a.py": unsafe }, { branch: "main" });
  await analyze({ "old/a.py": unsafe }, { branch: "release" });
  await analyze({ "old/a.py": safe }, { branch: "main" });
  await analyze({ "old/a.py": safe }, { branch: "same" });
  await analyze({ "new/a.py": safe }, { branch: "moved" });
  expect(await findingsOf("depot")).toHaveLength(1);

  const chosen = await rule("path=old/**", { isOngoing: false });
  expect(await Promise.all(["release", "same", "moved"].map(rulesOn))).toEqual([
    [undefined],
    [chosen.id],
    [chosen.id],
  ]);
  await undo(chosen);
  const ongoing = await rule("path=old/**");
  expect(await Promise.all(["release", "same", "moved"].map(rulesOn))).toEqual([
    [undefined],
    [ongoing.id],
    [undefined],
  ]);
});

test("a rule on what is new stays with the findings that were, and repeating it after a run makes another", async () => {
  await importLog(noisyLog());
  await expect(rule("new=true", { isOngoing: true })).rejects.toThrow("cannot cover later runs");
  expect(await rule("new=true&kind=B101")).toMatchObject({ isOngoing: false, count: 3 });
  await importLog(noisyLog(5));
  expect(await counts()).toEqual([3]);
  await rule("new=true&kind=B101");
  expect(await counts()).toEqual([2, 3]);
});

test("a rule covers a held issue once it is accepted", async () => {
  await importInto("depot", [restIssue(1), restIssue(2), restIssue(3, { user: { login: "stranger" } })]);
  await rule("repository=example/depot");
  expect(await counts()).toEqual([2]);
  await acceptFindings(await ownerCaller(), "depot", { id: (await findingsOf("depot"))[2].id });
  expect(await counts()).toEqual([3]);
});

test("a rule tells no model or blind reviewer what experts have answered, and sways no audit", async () => {
  await importLog(noisyLog());
  const [owner, voter, model] = [
    await ownerCaller(),
    await memberOf("depot", "voter"),
    await modelNamed("oracle"),
  ];
  const { id } = await rule("kind=B101");
  await castVote(owner, (await findingsOf("depot"))[0].id, { verdict: "bug" });
  const seenBy = async (caller) =>
    (await listFindings(caller, "depot", { kind: "B101" })).items.map(({ standingRule }) => standingRule?.id);
  expect(await seenBy(owner)).toEqual([undefined, id, id]);
  expect(await seenBy(voter)).toEqual([id, id, id]);
  expect(await seenBy(model)).toEqual([undefined, undefined, undefined]);
  expect(await nextFinding(owner, "depot", { kind: "B101" })).toMatchObject({ standingRule: null });
});

test("a rule on the scope follows the project's settings", async () => {
  await importLog(resultsOf("B101", 2, "a_test.go"));
  await rule("inScope=true");
  expect(await counts()).toEqual([0]);
  await changeRules(await ownerCaller(), "depot", { threshold: "0.9", includesTests: "true" });
  expect(await counts()).toEqual([2]);
});

test("a rule refuses a filter that is empty, unknown, or about votes, results or the viewer", async () => {
  await importLog(noisyLog());
  const refusals = {
    "": "needs a filter",
    "branch=*": "needs a filter",
    "kind=&path=**": "“kind” has no value",
    "knid=B101": "“knid”, which is not a filter",
    "kind=B101&results=all": "“results”, which is not a filter",
    "status=unreviewed": "depends on votes",
    "kind=B101&not-verdict=bug": "depends on votes",
    "reading=mitigated": "depends on results",
    "votedByMe=false": "depends on who is looking",
    "audit=true": "depends on the audit",
    "level=fatal": "must be one of",
  };
  for (const [filter, message] of Object.entries(refusals))
    for (const isOngoing of [true, false])
      await expect(rule(filter, { isOngoing }), filter).rejects.toThrow(message);
  await expect(rule("kind=B101", { reason: " " })).rejects.toThrow("Give a reason");
  await expect(rule("kind=none", { isOngoing: false })).rejects.toThrow("No finding matches");
  await expect(rule("kind=B101", { expected: 2 })).rejects.toThrow("would now cover 3, not 2");
  expect(await counts()).toEqual([]);
});

test("the same rule twice at once is one rule, and another project's cannot be undone", async () => {
  await importLog(noisyLog());
  const [first, second] = await Promise.all([0, 1].map(() => rule("kind=B101", { isOngoing: false })));
  expect([second.id, await counts()]).toEqual([first.id, [3]]);
  await importLog(noisyLog(), { slug: "other" });
  await expect(undoRule(await ownerCaller(), "other", String(first.id))).rejects.toMatchObject({
    code: "not_found",
  });
  expect((await findingsOf("other")).map(({ standingRuleId }) => standingRuleId)).toEqual(
    Array(5).fill(null),
  );
});

test("a harmless rule suppresses its findings in exports and at the gate, until experts outrank it", async () => {
  const runIds = [];
  await importLog(noisyLog(), { onRun: (id) => runIds.push(id) });
  const owner = await ownerCaller();
  await rule("kind=B101");
  await rule("kind=B602&q=B602.py:1", { verdict: "bug" });
  const [voted, ruled] = await findingsOf("depot");
  const stopped = async (failOn) =>
    (await checkGate(owner, "depot", runIds, { failOn })).items.map(({ rule }) => rule).sort();
  const suppressions = async (format) => {
    const log = JSON.parse(await exported(format));
    expect(schemaErrors(log)).toEqual([]);
    return log.runs[0].results.flatMap((result) =>
      result.suppressions.map(({ justification }) => justification),
    );
  };
  expect(await suppressions("sarif")).toEqual(Array(3).fill("Mitigated: Asserts are fine"));
  expect(await suppressions("code-scanning")).toEqual(Array(3).fill("Mitigated"));
  expect(await exported("csv")).toContain(",mitigated,Asserts are fine");
  expect([await stopped("new"), await stopped("bug")]).toEqual([["B602", "B602"], ["B602"]]);

  await castVote(owner, voted.id, { verdict: "bug" });
  await ruleOnFinding(owner, ruled.id, { verdict: "bug" });
  expect(await getFinding(owner, voted.id)).toMatchObject({
    standingRule: null,
    consensus: { status: "expert" },
  });
  expect(await suppressions("sarif")).toHaveLength(1);
  expect(await stopped("bug")).toEqual(["B101", "B101", "B602"]);
  expect((await listRules(owner, "depot")).items[1]).toMatchObject({ count: 3, outranked: 2 });
});

test("votes on a rule's findings earn no points while it stands", async () => {
  await importLog(noisyLog());
  const [owner, voter] = [await ownerCaller(), await memberOf("depot", "voter")];
  await answerAll(voter, { kind: "B101" });
  await answerAll(owner, { kind: "B101" });
  const points = async () =>
    (await viewLeaderboard(owner, "depot", { period: "all" })).items.find(
      ({ reviewer }) => reviewer === "voter",
    )?.points ?? 0;
  const earned = await points();
  expect(earned).toBeGreaterThan(0);
  const made = await rule("kind=B101");
  expect(await points()).toBe(0);
  await undo(made);
  expect(await points()).toBe(earned);

  const copied = await rule("kind=B602");
  const { id } = (await findingsOf("depot")).at(-1);
  await castVote(voter, id, { verdict: "mitigated" });
  await undo(copied);
  expect(await findVote(id, voter.reviewer.id)).toMatchObject({ verdict: "mitigated", firstWasBlind: false });
});

test("a rule changes no draw and no estimate, and the report says what it left out", async () => {
  await importInOrder([...resultsOf("B101", 60), ...resultsOf("B602", 40)]);
  const [owner, project] = [await ownerCaller(), await findProject({ slug: "depot" })];
  const drawn = await findAudit(project);
  const made = await rule("kind=B101");
  expect(await findAudit(project)).toEqual(drawn);
  const answered = await answerAudit({}, ({ kind }) => (kind === "B602" ? "bug" : "mitigated"));
  expect(answered.map(({ id }) => id)).toEqual(drawn.map(({ id }) => id));

  const report = await depotReport();
  expect(report.standingRules).toMatchObject({ covered: { count: 60 }, leftOutOfProgress: { count: 45 } });
  expect(report.statuses).toMatchObject({ unreviewed: { count: 25 }, expert: { count: 30 } });
  expect(report.breakdowns[0].rows.map(({ underRules }) => underRules.count)).toEqual([60, 0]);
  await expectFiltersToListTheirFindings(owner, "depot", report);

  await undo(made);
  const estimates = ({ bugs, buggyLoops, counts, breakdowns }) => [
    bugs,
    buggyLoops,
    counts,
    breakdowns[0].rows.map(({ precision }) => precision),
  ];
  expect(estimates(await depotReport())).toEqual(estimates(report));
  expect(report.bugs.share.estimate).toBeCloseTo(0.5, 1);
});
