import { expect, test } from "vitest";
import { db } from "@/lib/db/engine/client";
import { connection } from "@/lib/db/engine/connection";
import { ensureLocalReviewer } from "@/lib/db/people/reviewers";
import { saveBudget } from "@/lib/db/trackers/budgets";
import { WRITES_AN_HOUR } from "@/lib/github/client";
import { castVote } from "@/lib/review/cast-vote";
import { beforeArrival, github, HOURS, MINUTES, pass, signIn, whileAnswering } from "@/test/github";
import {
  BUG,
  DESIRABLE,
  MITIGATED,
  makeTracker,
  operations,
  ownVote,
  push,
  vote,
  votesOn,
} from "@/test/tracker";
import { pushVotes } from "./push-votes";
import { syncStatus } from "./sync-status";

const makeScene = async (options) => ({ ...(await makeTracker(options)), voter: await signIn("voter") });
const gapsBetween = (requests) => requests.slice(1).map(({ at }, index) => (at - requests[index].at) / 1000);

test("a vote, a change and a withdrawal are pushed with the reviewer's token, and touch nothing else", async () => {
  const { id, issue, voter } = await makeScene();
  issue.react("voter", "HEART");
  issue.react("other", BUG);
  for (const [verdict, reactions] of [
    ["bug", [BUG]],
    ["desirable", [DESIRABLE]],
    [null, []],
  ]) {
    await vote(voter, id, verdict);
    await push();
    expect(issue.reactionsOf("voter")).toEqual(["HEART", ...reactions]);
  }
  expect(github.writes.map(({ login }) => login)).toEqual(Array(4).fill("voter"));
  expect(issue.reactionsOf("other")).toEqual([BUG]);
});

test("quick changes end at the last one, and a new reason writes nothing", async () => {
  const { id, issue, voter } = await makeScene();
  for (const verdict of ["bug", null, "desirable", "mitigated"]) await vote(voter, id, verdict);
  await push();
  await castVote(voter, id, { verdict: "mitigated", reason: "only read" });
  await push();
  expect([issue.reactionsOf("voter"), operations(github.writes)]).toEqual([[MITIGATED], ["addReaction"]]);
});

test.each([
  ["mitigated", [MITIGATED]],
  [null, []],
])("a change to %s wins over the slow write of the vote before it", async (verdict, reactions) => {
  const { id, issue, voter, sweep } = await makeScene();
  await vote(voter, id, "bug");
  github.fail(
    async (proper) => {
      await vote(voter, id, verdict);
      await sweep();
      pass(20);
      await proper();
      return null;
    },
    { on: "addReaction" },
  );
  await push();
  await sweep();
  pass(1 * MINUTES);
  await push();
  await sweep();
  expect([(await ownVote(voter, id)).verdict, issue.reactionsOf("voter")]).toEqual([verdict, reactions]);
});

test.each(["badGatewayAfterSuccess", "droppedAfterSuccess", "emptyBody", "truncatedBody"])(
  "after %s the retry writes nothing twice",
  async (failure) => {
    const { id, issue, voter } = await makeScene({ prepare: ([first]) => first.react("voter", BUG) });
    for (const on of ["removeReaction", "addReaction"]) github.fail(failure, { on });
    await vote(voter, id, "mitigated");
    for (let round = 0; round < 3; round++) await push().then(() => pass(1 * MINUTES));
    expect(operations(github.writes)).toEqual(["removeReaction", "addReaction"]);
    expect([issue.reactionsOf("voter"), (await ownVote(voter, id)).pushNote]).toEqual([[MITIGATED], null]);
  },
);

test.each([
  ["removeReaction", (issue) => issue.unreact("voter", BUG)],
  ["addReaction", (issue) => issue.react("voter", MITIGATED)],
])("%s is no failure when the person got there first", async (operation, change) => {
  const { id, issue, voter } = await makeScene({ prepare: ([first]) => first.react("voter", BUG) });
  await vote(voter, id, "mitigated");
  beforeArrival(operation, () => change(issue));
  await push();
  expect([issue.reactionsOf("voter"), (await ownVote(voter, id)).pushNote]).toEqual([[MITIGATED], null]);
});

test("a quick retry is still queued when a job that was already waiting comes too early", async () => {
  const { id, voter } = await makeScene();
  const takeJobs = async () =>
    (
      await connection().pool.query(
        "DELETE FROM pgboss.job WHERE name = 'push' RETURNING start_after > created_on AS delayed",
      )
    ).rows;
  github.fail("badGateway", { on: "addReaction" });
  await vote(voter, id, "bug");
  await pushVotes(voter.reviewer.id);
  expect(await takeJobs()).toContainEqual({ delayed: false });
  await pushVotes(voter.reviewer.id);
  expect(await takeJobs()).toEqual([{ delayed: true }]);
});

test("a restart in the middle of a push loses nothing", async () => {
  const { id, issue, voter } = await makeScene({ prepare: ([first]) => first.react("voter", BUG) });
  await vote(voter, id, "mitigated");
  const stop = new AbortController();
  whileAnswering("removeReaction", () => stop.abort());
  await expect(push(stop.signal)).rejects.toThrow();
  await push();
  expect(issue.reactionsOf("voter")).toEqual([MITIGATED]);
});

test("one token's writes are a second apart, even from several workers", async () => {
  const { ids, voter } = await makeScene({ count: 7 });
  for (const id of ids) await vote(voter, id, "bug");
  await Promise.all([1, 2, 3].map(() => pushVotes(voter.reviewer.id)));
  expect(gapsBetween(github.writes)).toEqual(Array(6).fill(1));
});

test("a token that has used its hour's writes waits, and holds up no other", async () => {
  const { ids, issues, voter } = await makeScene();
  const other = await signIn("other");
  await saveBudget(String(voter.reviewer.id), { writes: Array(WRITES_AN_HOUR - 1).fill(new Date()) });
  for (const caller of [voter, other]) for (const id of ids) await vote(caller, id, "bug");
  await push();
  expect(github.writes.map(({ login }) => login)).toEqual(["voter", "other", "other"]);
  pass(1 * HOURS);
  await push();
  expect(issues.map((issue) => issue.reactionsOf("voter"))).toEqual([[BUG], [BUG]]);
});

test.each([
  ["secondaryLimit", [30, 30]],
  ["secondaryLimitAsSuccess", [60, 120]],
  ["creationThrottle", [300, 600]],
])("after %s, writes wait %j seconds", async (failure, waits) => {
  const { id, issue, voter } = await makeScene();
  github.fail(failure, { on: "addReaction", times: 2 });
  await vote(voter, id, "bug");
  for (let round = 0; round < 32; round++) await push().then(() => pass(30));
  expect([gapsBetween(github.writes), issue.reactionsOf("voter")]).toEqual([waits, [BUG]]);
});

test("a token that GitHub ends early is renewed, and the vote goes through at once", async () => {
  const { id, issue, voter } = await makeScene();
  github.expireTokens("voter");
  await vote(voter, id, "bug");
  await push();
  expect(issue.reactionsOf("voter")).toEqual([BUG]);
});

const setOn = (part, field, blocked, clear) => (scene, isBlocked) => {
  scene[part][field] = isBlocked ? blocked : clear;
};
const revoke = (_scene, isBlocked) => (isBlocked ? github.revokeTokens("voter") : signIn("voter"));
const exhaust = (_scene, isBlocked) => isBlocked && github.fail("primaryLimit");

test.each([
  [/revoked\. Sign in with GitHub again/, revoke],
  [/rate limit is reached\. It is sent when/, exhaust],
  [/is locked\. It is sent once/, setOn("issue", "isLocked", true, false)],
  [/is archived\. It is sent once/, setOn("repository", "isArchived", true, false)],
  [/not installed.* Ask the tracker's owner/, setOn("repository", "appAccess", "not-installed", "granted")],
  [/restricts OAuth apps\. Ask/, setOn("repository", "appAccess", "restricted", "granted")],
  [/whether it is blocked/, setOn("repository", "blocked", ["voter"], [])],
])("a vote held up by %s counts, says why, and is pushed once it can be", async (note, setObstacle) => {
  const scene = await makeScene();
  const { id, issue, voter, owner, slug, sweep } = scene;
  await setObstacle(scene, true);
  await vote(voter, id, "bug");
  expect(await syncStatus(owner, slug)).toMatchObject({ waiting: 1, failed: [] });
  await push();
  await sweep();
  expect([await votesOn(id), issue.reactionsOf("voter")]).toEqual([{ voter: "bug" }, []]);
  expect((await ownVote(voter, id)).pushNote).toMatch(note);
  const [{ name, count, cause, remedy }] = (await syncStatus(owner, slug)).failed;
  expect([name, count, `${cause} ${remedy}`]).toEqual(["voter", 1, expect.stringMatching(note)]);

  await setObstacle(scene, false);
  pass(1 * HOURS);
  await push();
  expect([issue.reactionsOf("voter"), (await ownVote(voter, id)).pushNote]).toEqual([[BUG], null]);
  expect(await syncStatus(owner, slug)).toMatchObject({ waiting: 0, failed: [] });
});

test("a locked issue holds up no other vote", async () => {
  const { ids, issues, voter } = await makeScene();
  issues[0].isLocked = true;
  for (const id of ids) await vote(voter, id, "bug").then(() => pass(1));
  await push();
  expect(issues.map((issue) => issue.reactionsOf("voter"))).toEqual([[], [BUG]]);
});

test("a member who cannot see a private tracker is told to ask for access", async () => {
  const { id, voter, nameExperts, finding } = await makeScene({ isPrivate: true });
  await nameExperts("voter");
  await vote(voter, id, "bug");
  await push();
  expect((await ownVote(voter, id)).pushNote).toMatch(/Ask for access/);
  expect((await finding()).issueState).toBe("open");
});

test("a local account's vote counts, is never pushed, and survives sweeps", async () => {
  const { id, issue, sweep } = await makeTracker();
  const local = { reviewer: await ensureLocalReviewer("voter") };
  await vote(local, id, "bug");
  issue.react("voter", MITIGATED);
  await push();
  await sweep();
  expect(await ownVote(local, id)).toMatchObject({
    verdict: "bug",
    pushNote: expect.stringMatching(/local account/),
  });
  expect([await db().vote.count(), github.writes]).toEqual([2, []]);
});
