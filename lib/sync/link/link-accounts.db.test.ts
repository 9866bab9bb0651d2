import { expect, test } from "vitest";
import { identify } from "@/lib/auth/sessions";
import { db } from "@/lib/db/engine/client";
import { ensureLocalReviewer } from "@/lib/db/people/reviewers";
import { findParticipant, setStanding } from "@/lib/db/projects/participants";
import { recomputeConsensus } from "@/lib/projects/consensus/recompute";
import { castVote } from "@/lib/review/cast-vote";
import { revealFinding } from "@/lib/review/reveal-finding";
import { github, pass, signIn } from "@/test/github";
import { BUG, MITIGATED, makeTracker, push, vote, votesOn } from "@/test/tracker";
import { declineLink, linkAccounts, viewLinkOffer } from "./link-accounts";

const CONFIRMED = { confirmsPublic: "true" };

/** One person, as the local account "local" and as @remote, whose session holds the offer. */
async function makeScene() {
  const scene = await makeTracker({ count: 3 });
  const local = { reviewer: await ensureLocalReviewer("local") };
  await setStanding(scene.projectId, local.reviewer.id, { role: "reviewer" });
  const { cookie } = await signIn("remote");
  await db().session.updateMany({ data: { linkOffer: local.reviewer.id } });
  const session = () => identify(new Headers({ cookie }));
  const storedVote = (findingId) => db().vote.findFirstOrThrow({ where: { findingId } });
  const link = async () => linkAccounts(await session(), CONFIRMED);
  return { ...scene, local, remote: await session(), session, storedVote, link };
}

test("one vote stays on each finding, the earliest is scored, and all become reactions", async () => {
  const { ids, issues, local, remote, session, storedVote, link, finding, sweep } = await makeScene();
  const votes = [
    [local, ids[0], "bug"],
    [remote, ids[0], "mitigated"],
    [remote, ids[1], "mitigated"],
    [local, ids[1], "bug"],
    [local, ids[2], "bug"],
  ];
  for (const cast of votes) {
    await vote(...cast);
    pass(1);
  }
  await push();
  expect(await viewLinkOffer(remote)).toEqual({ localName: "local", login: "remote", votes: 3 });
  await link();
  pass(1);
  await push();
  await sweep();

  expect(await Promise.all(ids.map(votesOn))).toEqual([
    { remote: "mitigated" },
    { remote: "bug" },
    { remote: "bug" },
  ]);
  expect(issues.map((issue) => issue.reactionsOf("remote"))).toEqual([[MITIGATED], [BUG], [BUG]]);
  expect(await Promise.all(ids.map(storedVote))).toMatchObject(
    ["bug", "mitigated", "bug"].map((firstVerdict) => ({ firstVerdict, firstWasBlind: true })),
  );
  expect((await finding()).voteCount).toBe(1);
  expect(await session()).toMatchObject({ reviewer: { id: local.reviewer.id, name: "remote" } });
  expect((await signIn("remote")).reviewer.id).toBe(local.reviewer.id);
});

test.each(["local", "remote"])("an exclusion and a reveal of the %s account carry over", async (side) => {
  const scene = await makeScene();
  const { id, projectId, local, remote, storedVote, link, finding } = scene;
  await setStanding(projectId, scene[side].reviewer.id, { isExcluded: true });
  await revealFinding(scene[side], id);
  pass(1);
  await vote(side === "local" ? remote : local, id, "bug");
  await link();
  await recomputeConsensus(projectId);
  expect(await findParticipant(projectId, local.reviewer.id)).toMatchObject({
    role: "reviewer",
    isExcluded: true,
  });
  expect([(await storedVote(id)).firstWasBlind, (await finding()).voteCount]).toEqual([false, 0]);
});

test("a reason stays beside the verdict that it was given for", async () => {
  const { id, local, remote, storedVote, link } = await makeScene();
  await castVote(local, id, { verdict: "bug", reason: "It is kept.", line: 11 });
  pass(1);
  await vote(remote, id, "bug");
  await link();
  expect(await storedVote(id)).toMatchObject({ reason: "It is kept.", line: 11 });
});

test("nothing is linked or sent without the confirmation, or after declining", async () => {
  const { id, local, remote, session, link } = await makeScene();
  await vote(local, id, "bug");
  await expect(linkAccounts(remote, {})).rejects.toThrow(/become public reactions/);
  await declineLink(remote);
  await expect(link()).rejects.toThrow(/no account to link/);
  await push();
  expect([await viewLinkOffer(await session()), await votesOn(id), github.writes]).toEqual([
    null,
    { local: "bug" },
    [],
  ]);
});

test("a form that is sent twice at once links once", async () => {
  const { remote } = await makeScene();
  const outcomes = await Promise.allSettled([1, 2].map(() => linkAccounts(remote, CONFIRMED)));
  expect(outcomes.map(({ reason }) => reason?.code).sort()).toEqual(["conflict", undefined]);
});
