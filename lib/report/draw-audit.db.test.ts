import { expect, onTestFinished, test, vi } from "vitest";
import { playReview } from "@/bench/estimates/live-review";
import { ownerCaller } from "@/lib/accounts/owner";
import { restoreBackup } from "@/lib/db/engine/backup/restore-backup";
import { changeMember } from "@/lib/projects/members";
import { castVote } from "@/lib/review/cast-vote";
import { browseFindings } from "@/lib/review/list-findings";
import { nextFinding } from "@/lib/review/next-finding";
import { skipFinding, unskipAll } from "@/lib/review/skip-finding";
import {
  answerAll,
  answerAudit,
  depotReport,
  everyFourthIsABug,
  importInOrder,
  resultsOf,
} from "@/test/audits";
import { expectFiltersToListTheirFindings } from "@/test/figures";
import { loopOf, restIssue, restIssues } from "@/test/issues";
import { analyze, script, voteOn } from "@/test/runs";
import { moveIntoUnusedSite, onThatSite } from "@/test/scratch-sites";
import { findingsOf, importInto, memberOf } from "@/test/site";
import { drawAudit } from "./draw-audit";

const draw = async (size, subject = "") => drawAudit(await ownerCaller(), "depot", { size, subject });
const crowdVotes = async () => answerAll(await memberOf("depot", "voter"), {});

test("votes cast before a round's first answer narrow it, and later ones narrow only the next round", async () => {
  await importInOrder(resultsOf("leak", 120));
  await answerAudit();
  const before = (await depotReport()).bugs;
  await crowdVotes();
  expect(before).toMatchObject({ audited: 30, answersSaved: 0 });
  expect((await depotReport()).bugs).toEqual(before);

  await draw(30);
  await answerAudit();
  const { bugs } = await depotReport();
  expect(bugs.answersSaved).toBeGreaterThan(5);
  expect(bugs.count.low).toBeLessThanOrEqual(30);
  expect(bugs.count.high).toBeGreaterThanOrEqual(30);
});

test.each([
  [3, true],
  [12, false],
])("after %i answers that all miss the first draw, it uses the crowd: %s", async (picks, usesCrowd) => {
  await importInOrder(resultsOf("leak", 80));
  await crowdVotes();
  const likelyBugs = (await findingsOf("depot")).slice(30).filter(({ verdict }) => verdict === "bug");
  for (const { id } of likelyBugs.slice(0, picks))
    await castVote(await ownerCaller(), id, { verdict: "bug" });
  await answerAudit();
  expect((await depotReport()).bugs.answersSaved > 0).toBe(usesCrowd);
});

test("a reviewer's votes become a round's answers when they are made an expert", async () => {
  await importInOrder(resultsOf("leak", 40));
  const voter = await memberOf("depot", "voter");
  await answerAll(voter, {});
  await changeMember(await ownerCaller(), "depot", { reviewerId: voter.reviewer.id, role: "expert" });
  await importInOrder(resultsOf("late", 40), { name: "Other" });
  expect((await depotReport()).bugs).toMatchObject({ audited: 30, uncovered: 40 });
});

// Of its 60 findings, 10 were fixed before the audit, which found 6 bugs in 30. Three of those were fixed since.
test("an audit from before there were rounds keeps its answers, those on fixed bugs too", async () => {
  onTestFinished(vi.unstubAllEnvs);
  await moveIntoUnusedSite();
  await restoreBackup("test/backups/0.1.0-runs-audited.backup");
  await onThatSite(async () => {
    expect(await depotReport()).toMatchObject({
      counts: { findings: 60, audited: 30, bugs: 6 },
      bugs: { uncovered: 10, answersSaved: 0 },
      rounds: [
        { drawn: 33, answered: 30 },
        { drawn: 5, answered: 0 },
      ],
    });
    await importInOrder(resultsOf("late", 60), { name: "Other" });
    expect((await depotReport()).bugs).toMatchObject({ audited: 30, uncovered: 70 });
  });
});

test("findings that wait in an earlier round are named as what the estimate lacks", async () => {
  await importInOrder(resultsOf("leak", 60));
  await answerAudit({ auditRound: (await draw(15)).id });
  expect((await depotReport()).bugs).toMatchObject({ audited: 15, gaps: 0, uncovered: 30 });
});

test("the estimate never contradicts experts' answers outside the audit", async () => {
  await importInOrder(resultsOf("leak", 33));
  await answerAudit({}, () => "mitigated");
  const [owner, rest] = [await ownerCaller(), (await findingsOf("depot")).slice(30)];
  for (const { id } of rest.slice(0, 2)) await castVote(owner, id, { verdict: "bug" });
  expect((await depotReport()).bugs).toMatchObject({
    isExact: false,
    count: { estimate: 2, low: 2, high: 3 },
  });
  await castVote(owner, rest[2].id, { verdict: "bug" });
  expect((await depotReport()).bugs).toMatchObject({
    isExact: true,
    count: { estimate: 3, low: 3, high: 3 },
  });
});

test("what an expert passes over widens the interval, and the audit's queue offers it again and nothing else", async () => {
  await importInOrder(resultsOf("leak", 100));
  const owner = await ownerCaller();
  const hard = (await findingsOf("depot")).slice(0, 7).map(({ id }) => id);
  for (const id of hard) await skipFinding(owner, id, { cannotTell: true });
  expect(await answerAudit()).toHaveLength(23);
  const passed = (await depotReport()).bugs;
  expect(passed).toMatchObject({ available: true, audited: 23, gaps: 7 });

  const again = { audit: "true", skippedBefore: new Date().toISOString() };
  await skipFinding(owner, (await nextFinding(owner, "depot", again)).id, { cannotTell: true });
  expect((await answerAll(owner, again)).map(({ id }) => id)).toEqual(hard.slice(1));
  const { gaps, share } = (await depotReport()).bugs;
  expect(gaps).toBe(1);
  expect(share.high - share.low).toBeLessThan(passed.share.high - passed.share.low - 0.1);
});

test("bringing back what was skipped does not take the estimate away", async () => {
  await importInOrder(resultsOf("leak", 40));
  const owner = await ownerCaller();
  for (const { id } of (await findingsOf("depot")).slice(0, 7)) await skipFinding(owner, id, {});
  await answerAudit();
  await unskipAll(owner, "depot");
  expect((await depotReport()).bugs).toMatchObject({ audited: 23, gaps: 7 });
});

test("answers on code that has since changed leave gaps, and do not take the estimate away", async () => {
  const issuesWith = (changed) =>
    restIssues(40).map(({ number }) =>
      restIssue(number, { finding: { code: loopOf(changed(number) ? number + 100 : number) } }),
    );
  await importInto(
    "depot",
    issuesWith(() => false),
  );
  const changed = (await answerAudit()).slice(0, 10).map(({ number }) => number);
  await importInto(
    "depot",
    issuesWith((number) => changed.includes(number)),
  );
  expect((await depotReport()).bugs).toMatchObject({ available: true, audited: 20, gaps: 10 });
  expect(await answerAudit()).toHaveLength(10);
});

test("later findings displace no answer, and get a draw of their own in proportion", async () => {
  await importInOrder(resultsOf("leak", 60));
  await answerAudit({}, () => "mitigated");
  await importInOrder(resultsOf("late", 60), { name: "Other" });
  const waiting = await depotReport();
  expect(waiting.rounds).toMatchObject([
    { drawn: 30, answered: 30 },
    { id: null, isOfLaterFindings: true, drawn: 15, answered: 0 },
  ]);
  expect(waiting.bugs).toMatchObject({ audited: 30, uncovered: 60, count: { low: 0 } });
  expect(waiting.bugs.count.high).toBeGreaterThan(60);

  expect((await answerAudit({}, () => "bug")).map(({ kind }) => kind)).toEqual(Array(15).fill("late"));
  expect((await depotReport()).bugs).toMatchObject({ audited: 45, uncovered: 0, count: { estimate: 60 } });
});

test("a draw from one rule gives that row an estimate, under its tool and title, and no other row one", async () => {
  const rules = [
    { id: "rare", shortDescription: { text: "A rare mistake\nMore." } },
    { id: "noisy", name: "TooNoisy {times}" },
  ];
  await importInOrder([...resultsOf("noisy", 60), ...resultsOf("rare", 90).slice(50)], { rules });
  await importInOrder(resultsOf("rare", 90).slice(87), { name: "Other" });
  const owner = await ownerCaller();
  await castVote(owner, (await findingsOf("depot")).at(-1).id, { verdict: "bug" });
  const { id } = await draw(12, "tool=linter&kind=rare");
  const drawn = await answerAudit({ auditRound: id });
  expect(drawn.map(({ tool, kind }) => tool + kind)).toEqual(Array(12).fill("Linterrare"));

  const report = await depotReport();
  expect(report.breakdowns.find(({ dimension }) => dimension === "kind").rows).toMatchObject([
    { tool: "Linter", value: "noisy", title: "TooNoisy …", precision: { available: false, count: 10 } },
    { tool: "Linter", value: "rare", title: "A rare mistake", precision: { audited: 12, uncovered: 0 } },
    {
      tool: "Other",
      value: "rare",
      title: null,
      verdicts: { bug: { count: 1 } },
      precision: { available: false, count: 2 },
    },
  ]);
  expect(report.bugs.uncovered).toBe(62);
  await expectFiltersToListTheirFindings(owner, "depot", report);
});

test("fixing a bug changes no estimate, and a fixed finding is still audited", async () => {
  await analyze({ "ops.py": script("ping", "trace", "uptime") });
  await voteOn({ ping: "bug", trace: "mitigated" });
  await analyze({ "ops.py": script("trace") });
  expect(await answerAudit({}, () => "bug")).toMatchObject([{ isReported: false }]);
  const report = await depotReport();
  expect(report).toMatchObject({
    scope: { findings: { count: 1 }, fixed: { count: 2 } },
    counts: { findings: 3 },
    bugs: { count: { estimate: 2 } },
    breakdowns: [{ rows: [{ precision: { share: { estimate: 2 / 3 } } }] }, { dimension: "level" }],
  });
  await expectFiltersToListTheirFindings(await ownerCaller(), "depot", report);
});

test("the first copy in scope is listed even when an earlier one has been fixed", async () => {
  const copies = { "a.py": script("ping"), "b.py": script("ping") };
  await analyze(copies);
  await analyze({ ...copies, "a.py": "pass\n" });
  const firstAmong = async (filters) =>
    (await browseFindings(await ownerCaller(), "depot", { firstCopy: "true", ...filters })).items;
  expect(await firstAmong({ inScope: "true" })).toMatchObject([{ path: "b.py" }]);
  expect(await firstAmong({ measured: "true" })).toMatchObject([{ path: "a.py" }]);
});

test("draws never repeat a finding, even two at once, and refuse what would not be random", async () => {
  await importInOrder(resultsOf("leak", 50));
  const rounds = await Promise.all([draw(15), draw(15)]);
  expect(rounds.map(({ size }) => size).sort()).toEqual([15, 5]);
  expect((await depotReport()).audit.drawn.count).toBe(50);
  await expect(draw(1)).rejects.toMatchObject({ code: "conflict" });
  for (const [size, subject] of [["0"], ["many"], ["4.5"], ["10000"], [5, "verdict=bug"]])
    await expect(draw(size, subject)).rejects.toMatchObject({ code: "invalid_input" });
});

test("two experts' first answers store one round", async () => {
  await importInOrder(resultsOf("leak", 40));
  const [findings, experts] = [
    await findingsOf("depot"),
    [await ownerCaller(), await memberOf("depot", "second", "expert")],
  ];
  await Promise.all(
    experts.map((expert, index) =>
      castVote(expert, findings[index].id, { verdict: everyFourthIsABug(findings[index]) }),
    ),
  );
  expect((await depotReport()).rounds).toMatchObject([{ drawn: 30, answered: 2 }]);
});

test("an expert can list what is drawn without seeing results, and a reviewer cannot", async () => {
  await importInOrder(resultsOf("leak", 40));
  const listedFor = async (role) =>
    browseFindings(await memberOf("depot", role, role), "depot", { auditRound: "open" });
  expect(await listedFor("expert")).toMatchObject({ total: 30, items: Array(25).fill({ consensus: null }) });
  expect(await listedFor("reviewer")).toMatchObject({ total: 0, items: [] });
});

test("a review through the real queue covers the truth, whatever the expert does and whatever arrives", async () => {
  const { midway, final, goldVotes } = await playReview(1, {
    picksLikelyBugs: true,
    passesOverHardOnes: true,
    importsMidway: true,
  });
  expect([midway.covers, final.covers]).toEqual([true, true]);
  expect(final.width).toBeLessThan(midway.width);
  expect(goldVotes).toBeGreaterThan(5);
});
