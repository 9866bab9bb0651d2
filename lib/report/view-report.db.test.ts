import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { updateFinding } from "@/lib/db/findings/findings";
import { ensureGithubReviewers } from "@/lib/db/people/reviewers";
import { readVotesCsv } from "@/lib/formats/votes-csv";
import { loadSample } from "@/lib/ingest/sample/load-sample";
import { changeMember } from "@/lib/projects/members";
import { castVote, withdrawVote } from "@/lib/review/cast-vote";
import { ruleOnFinding } from "@/lib/review/rule-on-finding";
import { expectFiltersToListTheirFindings } from "@/test/figures";
import { loopOf, restIssue, restIssues } from "@/test/issues";
import { makeProject, STRANGER } from "@/test/site";
import { choosePredictor } from "./choose-predictor";
import { compareReporters } from "./compare-reporters";
import { drawAudit } from "./draw-audit";
import { exportSuggestions, exportVotes } from "./export-votes";
import { viewReport } from "./view-report";

const DAY = 86_400_000;

test("the sample has every statistic, and each figure's filter lists its findings", async () => {
  const owner = await ownerCaller();
  const slug = await loadSample(owner);
  const report = await viewReport(owner, slug);
  for (const statistic of [
    report.bugs,
    report.buggyLoops,
    report.agreement,
    report.calibration,
    report.progress.votesNeeded,
  ]) {
    expect(statistic.available).toBe(true);
  }
  expect(report.counts.loops).toBeLessThan(report.counts.findings);
  expect(report.reading.unread).toBe(0);
  expect(report.bugs.answersSaved).toBeGreaterThan(0);
  expect(report.judges.map(({ kind }) => kind)).toEqual(["crowd", "reading"]);
  expect(report.lists).toMatchObject({
    loops: { count: report.counts.loops },
    agreement: { count: report.agreement.items },
    bins: report.calibration.bins.map(({ calls }) => ({ count: calls })),
    history: report.progress.points.map(({ reviewed, settled }) => ({
      reviewed: { count: reviewed },
      settled: { count: settled },
    })),
  });
  expect(report.needsExpert.findings.map(({ status }) => status)).toEqual(
    expect.arrayContaining(["disputed", "contested"]),
  );
  expect(report.progress.points[0]).toMatchObject({ votes: 0, reviewed: 0, settled: 0 });
  expect(report.progress.points.at(-1)).toMatchObject({
    date: new Date().toISOString().slice(0, 10),
    reviewed: report.counts.findings - report.statuses.unreviewed.count,
    settled: report.statuses.crowd.count + report.statuses.expert.count,
  });
  await expectFiltersToListTheirFindings(owner, slug, report);
});

test("with no vote and with one voter, each statistic says what it needs", async () => {
  const { slug, ids, owner, member } = await makeProject({ issues: restIssues(12), isPublic: true });
  expect(await viewReport(owner, slug)).toMatchObject({
    bugs: { available: false, needs: "audits", count: 10 },
    agreement: { available: false, needs: "findings with two votes" },
    calibration: { available: false, needs: "audits", count: 30 },
    progress: { points: [], votes: 0, votesNeeded: { available: false } },
    confirmedBugs: { rows: [] },
  });
  await castVote(await member("voter"), ids[0], { verdict: "bug" });
  expect(await viewReport(owner, slug)).toMatchObject({
    statuses: { open: { count: 1 }, unreviewed: { count: 11 } },
    verdicts: { bug: { count: 0 } },
    progress: { votes: 1, reviewers: 1, points: [{ votes: 0 }, { votes: 1, reviewed: 1, settled: 0 }] },
  });
});

test("a complete audit gives the exact totals, in scope, per finding and per loop", async () => {
  const { slug, ids, owner } = await makeProject({
    issues: [
      ...restIssues(3),
      restIssue(4, { finding: { code: loopOf(1), repository: "Example/Depot", path: "copy.go" } }),
      restIssue(5, { finding: { path: "crates_test.go" } }),
    ],
  });
  for (const [index, verdict] of ["bug", "mitigated", "mitigated", "bug", "bug"].entries()) {
    await castVote(owner, ids[index], { verdict });
  }
  const report = await viewReport(owner, slug);
  expect(report).toMatchObject({
    scope: { findings: { count: 4 }, leftOut: { count: 1 } },
    bugs: { count: { estimate: 2, low: 2, high: 2 }, moreAudits: 0 },
    buggyLoops: { count: { estimate: 1, low: 1, high: 1 } },
    confirmedBugs: { rows: [{ bugs: { count: 2 } }] },
  });
  await expectFiltersToListTheirFindings(owner, slug, report);
});

test("the history's lists hold the votes that count, by the day of the first vote in UTC", async () => {
  const { slug, ids, owner, member } = await makeProject({ issues: restIssues(6), isPublic: true });
  const [voter, excluded] = [await member("voter"), await member("excluded")];
  const midnight = (daysAgo) => (Math.floor(Date.now() / DAY) - daysAgo) * DAY;
  const votes = [
    [voter, midnight(1) - 1],
    [voter, midnight(1)],
    [voter, midnight(-2)],
    [voter, midnight(3)],
    [excluded, midnight(3)],
  ];
  for (const [index, [caller, time]] of votes.entries()) {
    await castVote(caller, ids[index], { verdict: "bug" });
    await db().vote.updateMany({ where: { findingId: ids[index] }, data: { firstAt: new Date(time) } });
  }
  await withdrawVote(voter, ids[3]);
  await changeMember(owner, slug, { reviewerId: excluded.reviewer.id, role: "reviewer", isExcluded: "true" });
  for (const id of [ids[3], ids[4]]) await castVote(owner, id, { verdict: "bug" });
  await ruleOnFinding(owner, ids[5], { verdict: "bug" });

  const report = await viewReport(owner, slug);
  expect(report.lists.history.map(({ reviewed, settled }) => [reviewed.count, settled.count])).toEqual([
    [0, 0],
    [1, 0],
    [2, 0],
    [6, 3],
  ]);
  await expectFiltersToListTheirFindings(owner, slug, report);
});

test("verdicts are broken down by level, security severity and CWE where findings have them", async () => {
  const { slug, ids, owner } = await makeProject({ issues: restIssues(4) });
  const dimensions = (report) => report.breakdowns.map(({ dimension }) => dimension);
  expect(dimensions(await viewReport(owner, slug))).toEqual(["kind", "repository"]);

  const details = [
    { level: "note", securitySeverity: 2, cwes: ["CWE-79"] },
    { level: "error", securitySeverity: 9.1, cwes: ["CWE-79", "CWE-89"] },
    { level: "note", tool: "other", kind: "rule-1", variable: null },
  ];
  for (const [index, changes] of details.entries()) {
    await updateFinding(ids[index], changes);
    await castVote(owner, ids[index], { verdict: index === 1 ? "bug" : "mitigated" });
  }
  const report = await viewReport(owner, slug);
  const shares = report.breakdowns.map(({ dimension, rows }) => [
    dimension,
    rows.map(({ value, bugShare }) => `${value} ${bugShare?.estimate}`),
  ]);
  expect(Object.fromEntries(shares)).toMatchObject({
    tool: ["VetBot 0.5", "other 0"],
    level: ["error 1", "note 0"],
    severity: ["critical 1", "low 0"],
    cwe: ["CWE-79 0.5", "CWE-89 1"],
  });
  expect(report.reading).toMatchObject({ read: 2, notApplicable: 1, unread: 0 });
  await expectFiltersToListTheirFindings(owner, slug, report);
});

test("the votes table holds the votes that count, and keeps namesakes apart", async () => {
  const { slug, ids, owner, member } = await makeProject({ isPublic: true });
  const [voter, excluded] = [await member("voter"), await member("excluded")];
  const namesake = { reviewer: (await ensureGithubReviewers([{ githubId: 7, login: "voter" }])).get(7) };
  for (const caller of [voter, namesake, excluded, owner]) await castVote(caller, ids[0], { verdict: "bug" });
  await castVote(voter, ids[1], { verdict: "bug" });
  await withdrawVote(voter, ids[1]);
  await changeMember(owner, slug, { reviewerId: excluded.reviewer.id, role: "reviewer", isExcluded: "true" });

  let text = "";
  for await (const part of (await exportVotes(owner, slug)).text) text += part;
  const votes = readVotesCsv(Buffer.from(text));
  expect(votes.map(({ reviewer }) => reviewer).sort()).toEqual([
    "github:voter",
    "local:owner",
    "local:voter",
  ]);
  expect(votes[0]).toMatchObject({ item: ids[0], label: "bug" });
  expect((await viewReport(owner, slug)).progress.votes).toBe(3);
});

test("only maintainers read the report and the votes, compare tools, or change the audit", async () => {
  const { slug, member } = await makeProject({ isPublic: true });
  const expert = await member("expert", "expert");
  for (const use of [
    viewReport,
    exportVotes,
    exportSuggestions,
    drawAudit,
    choosePredictor,
    compareReporters,
  ]) {
    await expect(use(STRANGER, slug, { size: 40 })).rejects.toMatchObject({ code: "unauthenticated" });
    await expect(use(expert, slug, { size: 40 })).rejects.toMatchObject({ code: "forbidden" });
  }
});
