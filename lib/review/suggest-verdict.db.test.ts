import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { createApiToken } from "@/lib/accounts/api-tokens";
import { createLoginLink } from "@/lib/accounts/login-links";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { changeMember } from "@/lib/projects/members";
import { choosePredictor } from "@/lib/report/choose-predictor";
import { exportFindings } from "@/lib/report/export-findings";
import { exportSuggestions, exportVotes } from "@/lib/report/export-votes";
import { viewLeaderboard } from "@/lib/report/view-leaderboard";
import {
  answerAll,
  answerAudit,
  depotReport,
  everyFourthIsABug,
  importInOrder,
  modelNamed,
  resultsOf,
} from "@/test/audits";
import { loopOf, restIssue, restIssues } from "@/test/issues";
import { findingsOf, importInto, makeProject, memberOf } from "@/test/site";
import { castVote, withdrawVote } from "./cast-vote";
import { getFinding, listFindings } from "./list-findings";
import { nextFinding } from "./next-finding";
import { revealFinding } from "./reveal-finding";
import { skipFinding } from "./skip-finding";
import { viewFinding } from "./view-finding";

const SUGGESTION = { verdict: "bug", confidence: 0.8, reason: "It is kept.", line: 11 };

test("a suggestion is no vote, holds nothing in the queue, and stays off the board", async () => {
  const { slug, ids, owner, member } = await makeProject();
  const [model, first, second] = [await modelNamed("oracle"), await member("first"), await member("second")];
  const served = await nextFinding(model, slug, {});
  expect(await castVote(model, served.id, SUGGESTION)).toMatchObject(SUGGESTION);
  for (const caller of [model, await modelNamed("another")])
    await skipFinding(caller, ids[1], { cannotTell: true });
  expect(await db().finding.count({ where: { status: "unreviewed", voteVersion: 0 } })).toBe(3);
  expect(await db().visit.count({ where: { OR: [{ servedAt: { not: null } }, { cannotTell: true }] } })).toBe(
    0,
  );
  expect(await db().vote.count()).toBe(0);
  expect((await viewLeaderboard(owner, slug, {})).items).toEqual([]);

  // Nobody waits for the model's vote.
  await castVote(first, ids[2], { verdict: "bug" });
  await castVote(second, ids[2], { verdict: "mitigated" });
  expect((await findingsOf(slug))[2].status).toBe("contested");
});

test("a model is served every finding, and sees no result even after it has suggested", async () => {
  const issues = [...restIssues(2), restIssue(3, { finding: { path: "crates_test.go" } })];
  const { slug, ids, owner } = await makeProject({ issues, isPublic: true });
  await castVote(owner, ids[0], { verdict: "bug" });
  const model = await modelNamed("oracle");
  const served = await answerAll(model, {}, () => "bug");
  expect(served.map(({ id }) => id).sort()).toEqual(ids.toSorted());

  const withheld = { votes: null, consensus: null, reading: null, suggestions: null };
  expect([...served, await getFinding(model, ids[0])]).toMatchObject(Array(4).fill(withheld));
  expect(await viewFinding(model, ids[0])).toMatchObject({ consensus: null, results: null });
  expect((await listFindings(model, slug, { status: "settled" })).total).toBe(0);
  await expect(revealFinding(model, ids[0])).rejects.toMatchObject({ code: "forbidden" });
  await makeProject({ slug: "other", isPublic: true });
  await expect(listFindings(model, "other", {})).rejects.toThrow("This token is for another project.");
});

test("suggestions are withheld like any result, and exports keep them apart", async () => {
  const { slug, ids, owner, member } = await makeProject();
  const [model, voter] = [await modelNamed("oracle"), await member("voter")];
  await castVote(model, ids[0], SUGGESTION);
  expect((await getFinding(voter, ids[0])).suggestions).toBeNull();
  await castVote(voter, ids[0], { verdict: "mitigated", confidence: "ignored" });
  expect(await getFinding(voter, ids[0])).toMatchObject({
    votes: [{ reviewer: "voter" }],
    suggestions: [{ model: "oracle", ...SUGGESTION }],
  });
  expect(await text((await exportVotes(owner, slug)).text)).not.toContain("oracle");
  expect((await exportSuggestions(owner, slug)).text).toBe(
    `item,model,label,confidence\n${ids[0]},oracle,bug,0.8\n`,
  );
  expect(await text((await exportFindings(owner, slug, { format: "csv", results: "all" })).text)).toContain(
    ",oracle: bug,",
  );
  await expect(castVote(model, ids[0], { verdict: "bug", confidence: 80 })).rejects.toThrow(/confidence/);
});

test("a suggestion lapses when it is withdrawn, its code changes, or its model is excluded", async () => {
  const { slug, ids, owner } = await makeProject();
  const model = await modelNamed("oracle");
  await answerAll(model, {}, () => "bug");
  await withdrawVote(model, ids[0]);
  await importInto(slug, [restIssue(2, { finding: { code: loopOf(22) } })]);
  const suggested = async () =>
    (await listFindings(owner, slug, { results: "all" })).items.map(({ suggestions }) => suggestions.length);
  expect(await suggested()).toEqual([0, 0, 1]);
  expect(await castVote(model, ids[1], { verdict: "bug", revision: 1 })).toMatchObject({ isStale: true });
  expect(await answerAll(model, {}, () => "bug")).toHaveLength(2);
  await changeMember(owner, slug, { reviewerId: model.reviewer.id, role: "reviewer", isExcluded: "true" });
  expect(await suggested()).toEqual([0, 0, 0]);
});

test("a person never becomes a model, and a model gets no other role and no session", async () => {
  const { slug, owner, member } = await makeProject();
  await member("person");
  for (const name of ["Person", "owner"]) await expect(modelNamed(name)).rejects.toThrow(/person's account/);
  const { reviewer } = await modelNamed("oracle");
  await expect(createApiToken(owner, { name: "oracle", role: "expert" })).rejects.toThrow(/is a model/);
  await expect(changeMember(owner, slug, { reviewerId: reviewer.id, role: "expert" })).rejects.toThrow(
    /is a model/,
  );
  await expect(createLoginLink(owner, "oracle")).rejects.toThrow(/is a model/);
});

test("the report measures each model and the crowd against the audit", async () => {
  await importInOrder(resultsOf("leak", 40));
  const missesEarlyBugs = (finding) => (finding.startLine <= 28 ? "mitigated" : everyFourthIsABug(finding));
  await answerAll(await modelNamed("oracle"), {}, missesEarlyBugs);
  await answerAll(await memberOf("depot", "voter"), {});
  await answerAudit();
  const [crowd, model] = (await depotReport()).judges;
  expect(crowd).toMatchObject({ kind: "crowd", right: { of: 30 } });
  expect(model).toMatchObject({
    name: "oracle",
    right: { count: 23, of: 30, share: { low: expect.closeTo(0.591), high: expect.closeTo(0.882) } },
    bugsMissed: { count: 7, of: 7 },
  });
  expect(model.confusion.map(({ cells }) => cells.map(({ count }) => count))).toEqual([
    [0, 7, 0],
    [0, 23, 0],
    [0, 0, 0],
  ]);
});

test("a model predicts for an audit that is already answered, once it has seen every finding", async () => {
  await importInOrder(resultsOf("leak", 80));
  const [owner, model, audited] = [await ownerCaller(), await modelNamed("oracle"), await answerAudit()];
  await expect(choosePredictor(owner, "depot", { predictor: "oracle" })).rejects.toMatchObject({
    code: "not_found",
  });
  for (const finding of audited) await castVote(model, finding.id, { verdict: everyFourthIsABug(finding) });
  await choosePredictor(owner, "depot", { predictor: "oracle" });
  expect(await depotReport()).toMatchObject({
    predictor: { isUsed: false, lacking: 50 },
    bugs: { answersSaved: 0 },
  });

  await answerAll(model, {});
  const { predictor, bugs } = await depotReport();
  expect([predictor.isUsed, bugs.count.estimate]).toEqual([true, 20]);
  expect(bugs.answersSaved).toBeGreaterThan(30);
  await choosePredictor(owner, "depot", { predictor: "" });
  expect(await depotReport()).toMatchObject({ predictor: null, bugs: { answersSaved: 0 } });
  expect(await db().change.count({ where: { setting: "predictor" } })).toBe(2);
});
