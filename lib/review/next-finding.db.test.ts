import { expect, test } from "vitest";
import { db } from "@/lib/db/engine/client";
import { updateProject } from "@/lib/db/projects/projects";
import { loopOf, restIssue, restIssues } from "@/test/issues";
import { importRun, resultAt } from "@/test/runs";
import { makeProject, STRANGER } from "@/test/site";
import { castVote } from "./cast-vote";
import { nextFinding, nextToReview } from "./next-finding";
import { skipFinding, unskipAll } from "./skip-finding";
import { viewFinding } from "./view-finding";

const BUG = { verdict: "bug" };
const nextNumber = async (caller, query = {}) => (await nextFinding(caller, "depot", query))?.number ?? null;

/** Votes on whatever comes until nothing does. */
async function voteOnAll(caller) {
  const served = [];
  for (
    let next = await nextFinding(caller, "depot", {});
    next;
    next = await nextFinding(caller, "depot", {})
  ) {
    served.push(next);
    await castVote(caller, next.id, BUG);
  }
  return served;
}

test("what you voted on or skipped does not come again, until you put the skips back", async () => {
  const { ids, member } = await makeProject({ isPublic: true });
  const voter = await member("voter");
  await skipFinding(voter, ids[1], {});
  expect((await voteOnAll(voter)).map(({ number }) => number)).toEqual([1, 3]);
  await unskipAll(voter, "depot");
  expect([await nextNumber(voter), await nextNumber(voter)]).toEqual([2, 2]);
  await expect(nextNumber(STRANGER)).rejects.toMatchObject({ code: "unauthenticated" });
});

test("started findings come before new ones, and settled ones not at all", async () => {
  const { ids, member } = await makeProject({ isPublic: true });
  await castVote(await member("voter-1"), ids[2], BUG);
  for (const name of ["a", "b", "c", "d", "e"]) await castVote(await member(`voter-${name}`), ids[0], BUG);
  expect((await voteOnAll(await member("voter-2"))).map(({ number }) => number)).toEqual([3, 2]);
});

test("reviewers who work at the same time are spread, and share only when nothing else is left", async () => {
  const { member } = await makeProject({ issues: restIssues(2) });
  const served = [];
  for (const name of ["voter-1", "voter-2", "voter-3"]) served.push(await nextNumber(await member(name)));
  expect(served).toEqual([1, 2, 1]);
});

test("copies of a finding under review come last", async () => {
  const issues = [restIssue(1), restIssue(2, { finding: { code: loopOf(1) } }), restIssue(3)];
  const { member } = await makeProject({ issues, isPublic: true });
  expect((await voteOnAll(await member("voter"))).map(({ number }) => number)).toEqual([1, 3, 2]);
});

test("a newcomer starts on short findings", async () => {
  const { member } = await makeProject({
    issues: [restIssue(1, { finding: { code: loopOf(1).repeat(20) } }), restIssue(2)],
  });
  expect(await nextNumber(await member("voter"))).toBe(2);
});

test("maintainers set the scope, and a reviewer can narrow but not widen it", async () => {
  const issues = ["a_test.go", "vendor/a.go", "a.go", "b.go"].map((path, index) =>
    restIssue(index + 1, { finding: { path } }),
  );
  const { project, ids, member } = await makeProject({ issues });
  const voter = await member("voter");
  const queries = [{}, { q: "b.go" }, { except: ids[2] }, { test: "true" }];
  expect(await Promise.all(queries.map((query) => nextNumber(voter, query)))).toEqual([3, 4, 4, null]);
  await updateProject(project.id, { includesTests: true });
  expect(await nextNumber(voter)).toBe(1);
});

test("graver findings come first, and suppressed ones last", async () => {
  const { member } = await makeProject({ issues: [restIssue(1)] });
  const ratings = [
    { level: "error", isSuppressed: true },
    { level: "note" },
    { level: "error" },
    { level: "note", securitySeverity: 9 },
  ];
  await importRun(ratings.map((rating, index) => resultAt(index + 1, { ...rating, shelf: `rack${index}` })));
  expect((await voteOnAll(await member("voter"))).map(({ startLine }) => startLine)).toEqual([
    4, 3, 10, 2, 1,
  ]);
});

test("an expert gets the audit with its progress, then what is contested, then what others cannot tell", async () => {
  const { project, ids, member } = await makeProject({ issues: restIssues(4), isPublic: true });
  await updateProject(project.id, { auditSize: 1 });
  await db().finding.update({ where: { id: ids[3] }, data: { auditDraw: 0 } });
  const [first, second, expert] = [
    await member("voter-1"),
    await member("voter-2"),
    await member("expert-1", "expert"),
  ];
  await castVote(first, ids[2], { verdict: "desirable" });
  for (const voter of [first, second]) await skipFinding(voter, ids[1], { cannotTell: true });
  expect(await nextToReview(expert, "depot", {})).toMatchObject({
    number: 4,
    audit: { answered: 0, size: 1 },
  });
  expect((await voteOnAll(expert)).map(({ number }) => number)).toEqual([4, 3, 2, 1]);
});

test("findings that experts settled are mixed in, unmarked", async () => {
  const { ids, owner, member } = await makeProject({ issues: restIssues(3), isPublic: true });
  await castVote(owner, ids[2], BUG);
  const voter = await member("voter");
  await castVote(voter, ids[0], BUG);
  // Looking further ahead tries further turns.
  const served = [];
  for (let ahead = 0; ahead < 80; ahead++)
    served.push(await nextFinding(voter, "depot", { except: "x,".repeat(ahead) }));
  const measuring = served.filter(({ number }) => number === 3);
  expect(measuring.length).toBeLessThan(served.length / 3);
  expect(measuring[0]).toMatchObject({ consensus: null, votes: null });
});

test("findings with no code, graph or message come after all others", async () => {
  const { ids, member } = await makeProject({ issues: restIssues(4), isPublic: true });
  const blank = { snippet: "", message: null, copyKey: null, lineCount: 0 };
  await db().finding.updateMany({ where: { id: { in: ids.slice(0, 2) } }, data: blank });
  await castVote(await member("earlier"), ids[1], BUG);
  expect((await voteOnAll(await member("voter"))).map(({ number }) => number)).toEqual([3, 4, 2, 1]);
});

test("“cannot tell” shows to its author alone, and ends when they vote", async () => {
  const { ids, member, owner } = await makeProject();
  const voter = await member("voter");
  const isShownTo = async (caller) => (await viewFinding(caller, ids[0])).cannotTell;
  await skipFinding(voter, ids[0], { cannotTell: true });
  expect([await isShownTo(voter), await isShownTo(owner)]).toEqual([true, false]);
  await castVote(voter, ids[0], BUG);
  await skipFinding(voter, ids[0], { cannotTell: true });
  expect(await viewFinding(voter, ids[0])).toMatchObject({ cannotTell: false, results: { cannotTell: 0 } });
});
