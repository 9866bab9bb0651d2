import { expect, test } from "vitest";
import { db } from "@/lib/db/engine/client";
import { connection } from "@/lib/db/engine/connection";
import { loopOf, restIssue } from "@/test/issues";
import { importInto, makeProject } from "@/test/site";
import { castVote, withdrawVote } from "./cast-vote";
import { getFinding } from "./list-findings";
import { ruleOnFinding } from "./rule-on-finding";

const history = async () =>
  (await db().voteEvent.findMany({ orderBy: { id: "asc" } })).map((event) => [
    event.verdict,
    event.wasRevealed,
  ]);

test("a vote can be changed and withdrawn, and history keeps each step", async () => {
  const { ids, member } = await makeProject({ isPublic: true });
  const voter = await member("voter");
  await castVote(voter, ids[0], { verdict: "bug", reason: " kept in a slice ", line: 11 });
  expect(await getFinding(voter, ids[0])).toMatchObject({
    votes: [{ reviewer: "voter", verdict: "bug", reason: "kept in a slice", line: 11 }],
    consensus: { status: "open", verdict: "bug" },
  });
  await castVote(voter, ids[0], { verdict: "mitigated" });
  await withdrawVote(voter, ids[0]);
  expect(await history()).toEqual([
    ["bug", false],
    ["mitigated", true],
    [null, true],
  ]);
  expect(await db().finding.findUnique({ where: { id: ids[0] } })).toMatchObject({
    status: "unreviewed",
    voteCount: 0,
  });
});

test("repeating a vote or a withdrawal changes nothing", async () => {
  const { ids, member } = await makeProject();
  const voter = await member("voter");
  await withdrawVote(voter, ids[0]);
  await Promise.all([1, 2, 3].map(() => castVote(voter, ids[0], { verdict: "bug" })));
  expect(await history()).toEqual([["bug", false]]);
});

test("votes cast at the same moment are all counted", async () => {
  const { ids, member } = await makeProject();
  const voters = await Promise.all([1, 2, 3, 4, 5, 6].map((n) => member(`voter${n}`)));
  await Promise.all(voters.map((voter) => castVote(voter, ids[0], { verdict: "bug" })));
  expect(await db().finding.findUnique({ where: { id: ids[0] } })).toMatchObject({
    status: "crowd",
    verdict: "bug",
    voteCount: 6,
  });
});

test("when its job cannot be stored, neither is the vote nor its history", async () => {
  const { ids, member } = await makeProject();
  const voter = await member("voter");
  const { pool } = connection();
  await pool.query("ALTER TABLE pgboss.job ADD CONSTRAINT refuse CHECK (false) NOT VALID");
  await expect(castVote(voter, ids[0], { verdict: "bug" })).rejects.toThrow();
  await pool.query("ALTER TABLE pgboss.job DROP CONSTRAINT refuse");
  expect([await db().vote.count(), await history()]).toEqual([0, []]);
});

test.each([
  {},
  { verdict: "fine" },
  { verdict: "bug", line: 0 },
  { verdict: "bug", reason: "x".repeat(2001) },
])("bad input is refused by the name of its field (%#)", async (input) => {
  const { ids, owner } = await makeProject();
  await expect(castVote(owner, ids[0], input)).rejects.toMatchObject({
    code: "invalid_input",
    message: expect.stringMatching(/^(verdict|line|reason): /),
  });
});

test("a vote on code that has changed since is stale, and a ruling on it is refused", async () => {
  const { slug, ids, member, owner } = await makeProject({ issues: [restIssue(1)] });
  const voter = await member("voter");
  const cast = (revision) => castVote(voter, ids[0], { verdict: "bug", revision });
  const counted = async () => (await db().finding.findFirst()).voteCount;
  await importInto(slug, [restIssue(1, { finding: { code: loopOf(77) } })]);
  expect([await cast(1), await counted()]).toMatchObject([{ isStale: true }, 0]);
  await expect(ruleOnFinding(owner, ids[0], { verdict: "bug", revision: 1 })).rejects.toThrow(/has changed/);
  await expect(cast(3)).rejects.toMatchObject({ code: "invalid_input" });

  await importInto(slug, [restIssue(1, { finding: { code: loopOf(77), message: "Reworded." } })]);
  expect([await cast(2), await counted()]).toMatchObject([{ isStale: false }, 1]);
  expect(await cast(undefined)).toEqual({ verdict: "bug", reason: null, line: null, tags: [] });
});
