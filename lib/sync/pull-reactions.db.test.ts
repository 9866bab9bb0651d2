import { expect, test } from "vitest";
import { withoutReactions } from "@/e2e/fake-github/failures";
import { db } from "@/lib/db/engine/client";
import { castVote } from "@/lib/review/cast-vote";
import { github, MINUTES, pass, signIn, whileAnswering } from "@/test/github";
import { issueBody, loopOf } from "@/test/issues";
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

const withVoter = () => makeTracker({ prepare: ([issue]) => issue.react("voter", BUG) });

test("three emoji are votes, and no other is", async () => {
  const { id, issue, sweep } = await makeTracker();
  const emoji = [BUG, MITIGATED, DESIRABLE, "LAUGH", "HOORAY", "CONFUSED", "HEART", "EYES"];
  for (const [n, content] of emoji.entries()) issue.react(`voter-${n}`, content);
  issue.react("voter-0", "EYES");
  await sweep();
  expect(await votesOn(id)).toEqual({ "voter-0": "bug", "voter-1": "mitigated", "voter-2": "desirable" });
});

test("a swap that leaves the counts alone is seen, and history says where each change came from", async () => {
  const { id, issue, sweep } = await withVoter();
  issue.unreact("voter", BUG);
  issue.react("other", BUG);
  await sweep();
  await sweep();
  expect(await votesOn(id)).toEqual({ other: "bug" });
  const history = await db().voteEvent.findMany({
    where: { reviewer: { name: "voter" } },
    orderBy: { id: "asc" },
  });
  expect(history).toMatchObject([
    { verdict: "bug", origin: "github" },
    { verdict: null, origin: "github" },
  ]);
});

test("someone who holds two verdicts has no vote until they choose, on either side", async () => {
  const { id, issue, sweep } = await withVoter();
  const voter = await signIn("voter");
  issue.react("voter", MITIGATED);
  await sweep();
  await push();
  expect(await votesOn(id)).toEqual({});
  expect(await ownVote(voter, id)).toMatchObject({ holdsTwoVerdicts: true });
  expect(github.writes).toEqual([]);

  issue.unreact("voter", BUG);
  await sweep();
  expect(await votesOn(id)).toEqual({ voter: "mitigated" });

  issue.react("voter", DESIRABLE);
  await sweep();
  await vote(voter, id, "desirable");
  await push();
  expect([await votesOn(id), issue.reactionsOf("voter")]).toEqual([{ voter: "desirable" }, [DESIRABLE]]);
});

test("bots, mannequins, organizations and deleted users do not count", async () => {
  const { id, issue, sweep } = await withVoter();
  for (const type of ["Bot", "Mannequin", "Organization"]) issue.react(github.addUser(type, type).login, BUG);
  issue.react("ghost", BUG);
  github.user("voter").isDeleted = true;
  await sweep();
  expect(await votesOn(id)).toEqual({});
});

test("a rename changes nothing but the name", async () => {
  const { id, sweep } = await withVoter();
  github.user("voter").login = "renamed";
  await sweep();
  expect([await votesOn(id), await db().voteEvent.count()]).toEqual([{ renamed: "bug" }, 1]);
});

test("a list with a hole adds votes, but withdraws none", async () => {
  const { id, issue, sweep } = await withVoter();
  issue.react("returner", BUG);
  await sweep();
  issue.unreact("returner", BUG);
  await sweep();

  issue.reactions[0].isUnreadable = true;
  issue.react("newcomer", MITIGATED);
  issue.react("returner", MITIGATED);
  await sweep();
  expect(await votesOn(id)).toEqual({ voter: "bug", newcomer: "mitigated", returner: "mitigated" });
});

test("a list whose later page cannot be read withdraws nothing", async () => {
  const crowd = ([issue]) => {
    for (let n = 0; n < 101; n++) issue.react(`voter-${n}`, BUG);
  };
  const { id, issue, sweep } = await makeTracker({ prepare: crowd });
  github.fail("badGateway", { on: "MoreReactions", times: 5 });
  await expect(sweep()).rejects.toThrow(/no usable answer/);
  whileAnswering("Issues", () => issue.remove());
  await sweep();
  expect(Object.keys(await votesOn(id))).toHaveLength(101);
});

test("a sweep that began before a vote never undoes it, even once the vote is pushed", async () => {
  const { id, issue, sweep } = await withVoter();
  const voter = await signIn("voter");
  whileAnswering("Issues", async () => {
    pass(1);
    await vote(voter, id, "mitigated");
    await push();
  });
  await sweep();
  expect([await votesOn(id), issue.reactionsOf("voter")]).toEqual([{ voter: "mitigated" }, [MITIGATED]]);
});

test("a sweep in the middle of a push takes the gap for no withdrawal", async () => {
  const { id, sweep } = await withVoter();
  await vote(await signIn("voter"), id, "mitigated");
  whileAnswering("removeReaction", sweep);
  await push();
  await sweep();
  expect([await votesOn(id), await db().voteEvent.count()]).toEqual([{ voter: "mitigated" }, 2]);
});

const swap = (issue) => {
  issue.unreact("voter", BUG);
  issue.react("voter", DESIRABLE);
};

test.each(
  [
    ["a clearly later reaction wins", 1 * MINUTES, swap, "desirable", [DESIRABLE]],
    ["a reaction at about the same time loses", 3, swap, "mitigated", [MITIGATED]],
    ["a later removal loses", 1 * MINUTES, (issue) => issue.unreact("voter", BUG), "mitigated", [MITIGATED]],
  ].flatMap((row) => ["sweep", "push"].map((first) => [row[0], first, ...row.slice(1)])),
)("when both sides changed, %s (%s first)", async (_name, first, seconds, change, verdict, reactions) => {
  const { id, issue, sweep } = await withVoter();
  await vote(await signIn("voter"), id, "mitigated");
  pass(seconds);
  change(issue);
  pass(1);
  for (const step of first === "sweep" ? [sweep, push] : [push, sweep]) await step();
  expect([await votesOn(id), issue.reactionsOf("voter")]).toEqual([{ voter: verdict }, reactions]);
});

test("a vote wins over an earlier reaction that no sweep had seen", async () => {
  const { id, issue, sweep } = await withVoter();
  swap(issue);
  pass(1);
  await vote(await signIn("voter"), id, "mitigated");
  await sweep();
  await push();
  expect([await votesOn(id), issue.reactionsOf("voter")]).toEqual([{ voter: "mitigated" }, [MITIGATED]]);
});

test("a reason stays through sweeps, and goes with the verdict that it was given for", async () => {
  const { id, issue, sweep } = await makeTracker();
  const voter = await signIn("voter");
  await castVote(voter, id, { verdict: "bug", reason: "kept in a slice" });
  await push();
  await sweep();
  expect(await ownVote(voter, id)).toMatchObject({ verdict: "bug", reason: "kept in a slice" });
  swap(issue);
  await sweep();
  expect(await ownVote(voter, id)).toMatchObject({ verdict: "desirable", reason: null });
});

test("reacting by hand settles a vote that could not be pushed", async () => {
  const { id, issue, sweep } = await makeTracker();
  const voter = await signIn("voter");
  github.revokeTokens("voter");
  await vote(voter, id, "bug");
  await push();
  issue.react("voter", BUG);
  await sweep();
  expect(await ownVote(voter, id)).toMatchObject({ verdict: "bug", pushNote: null });
  issue.unreact("voter", BUG);
  await sweep();
  expect(await votesOn(id)).toEqual({});
});

test("a vote is withdrawn only once its issue, read alone, lacks the reaction too", async () => {
  const { id, issue, sweep } = await withVoter();
  github.fail(async (proper) => ({ body: withoutReactions(await proper()) }), { on: "Issues" });
  await sweep();
  expect([await votesOn(id), await db().voteEvent.count()]).toEqual([{ voter: "bug" }, 1]);
  issue.unreact("voter", BUG);
  await sweep();
  expect([await votesOn(id), operations()]).toEqual([{}, ["Issues", "Issue", "Issues", "Issue"]]);
});

test.each([true, false])(
  "a reaction redone after an edit counts again (a sweep between: %s)",
  async (isSwept) => {
    const { id, issue, sweep } = await makeTracker({
      prepare: ([first]) => ["voter", "idle"].map((login) => first.react(login, BUG)),
    });
    issue.react("unswept", BUG);
    pass(1 * MINUTES);
    issue.edit({ body: issueBody({ code: loopOf(77) }) });
    if (isSwept) await sweep();
    pass(2);
    issue.unreact("voter", BUG);
    issue.react("voter", BUG);
    for (const _ of [1, 2]) await sweep();
    expect(await votesOn(id)).toEqual({ voter: "bug" });
  },
);
