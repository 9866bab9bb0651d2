import { expect, test } from "vitest";
import { changeBoardVisibility } from "@/lib/accounts/own-account";
import { db } from "@/lib/db/engine/client";
import { castVote } from "@/lib/review/cast-vote";
import { revealFinding } from "@/lib/review/reveal-finding";
import { ruleOnFinding } from "@/lib/review/rule-on-finding";
import { makeProject, STRANGER } from "@/test/site";
import { periodStart } from "./compute/standings";
import { viewLeaderboard } from "./view-leaderboard";
import { viewReviewer } from "./view-reviewer";

const rowsOf = async (slug, input = {}) =>
  Object.fromEntries((await viewLeaderboard(STRANGER, slug, input)).items.map((row) => [row.reviewer, row]));

/** An expert has answered one finding, after a right vote and a wrong one. */
async function judgedProject() {
  const scene = await makeProject({ isPublic: true });
  const [right, wrong] = [await scene.member("right"), await scene.member("wrong")];
  await castVote(right, scene.ids[0], { verdict: "bug" });
  await castVote(wrong, scene.ids[0], { verdict: "mitigated" });
  await castVote(scene.owner, scene.ids[0], { verdict: "bug" });
  return { ...scene, right, wrong };
}

test.each(["reviewer", "expert", "owner"])(
  "the board starts empty, and one vote puts the %s on it",
  async (role) => {
    const { slug, ids, member, owner } = await makeProject({ isPublic: true });
    expect(await viewLeaderboard(STRANGER, slug, {})).toMatchObject({ items: [], total: 0, own: null });
    const caller = role === "owner" ? owner : await member(role, role);
    await castVote(caller, ids[0], { verdict: "bug" });
    for (const period of ["week", "month", "all"]) {
      const row = { reviewer: role, account: "local", rank: 1, points: 0, pending: 1, pendingPoints: 67 };
      expect(await viewLeaderboard(caller, slug, { period })).toMatchObject({ items: [row], own: row });
    }
  },
);

test("only a blind first vote, cast before the finding settled, is scored", async () => {
  const { slug, ids, member, owner, wrong } = await judgedProject();
  await castVote(wrong, ids[0], { verdict: "bug" });
  await castVote(await member("late"), ids[0], { verdict: "bug" });
  const copier = await member("copier");
  await revealFinding(copier, ids[1]);
  await castVote(copier, ids[1], { verdict: "bug" });
  await castVote(owner, ids[1], { verdict: "bug" });

  const rows = await rowsOf(slug);
  const unscored = { votes: 1, points: 0, pendingPoints: 0, judged: 0 };
  expect(rows).toMatchObject({
    right: { rank: 1, correct: 1 },
    wrong: { judged: 1, correct: 0 },
    late: unscored,
    copier: unscored,
  });
  expect(rows.wrong.points).toBeLessThan(0);
});

test("a maintainer's ruling does not judge their own vote", async () => {
  const { slug, ids, member, owner } = await makeProject({ isPublic: true });
  await castVote(await member("voter"), ids[0], { verdict: "bug" });
  await castVote(owner, ids[0], { verdict: "bug" });
  await ruleOnFinding(owner, ids[0], { verdict: "bug" });
  expect(await rowsOf(slug)).toMatchObject({ owner: { points: 0, pending: 1 }, voter: { correct: 1 } });
});

test("the board and a reviewer's page read the same whichever way an open finding leans", async () => {
  const { slug, ids, member } = await judgedProject();
  const voter = await member("voter");
  const seen = [];
  for (const verdict of ["bug", "mitigated"]) {
    await db().vote.deleteMany({ where: { findingId: ids[1] } });
    await castVote(voter, ids[1], { verdict });
    const { periods } = await viewReviewer(STRANGER, slug, String(voter.reviewer.id));
    seen.push(JSON.stringify([await rowsOf(slug), periods]));
  }
  expect(seen[1]).toBe(seen[0]);
  expect(seen[0]).not.toMatch(new RegExp(`bug|mitigated|${ids.join("|")}`));
});

test("a period counts the votes cast in it", async () => {
  const { slug, right } = await judgedProject();
  await db().vote.updateMany({
    where: { reviewerId: right.reviewer.id },
    data: { firstAt: new Date("2021-01-01") },
  });
  expect(Object.keys(await rowsOf(slug, { period: "all" }))).toEqual(["right", "owner", "wrong"]);
  expect(Object.keys(await rowsOf(slug, { period: "month" }))).toEqual(["owner", "wrong"]);
  await expect(rowsOf(slug, { period: "year" })).rejects.toMatchObject({ code: "invalid_input" });

  const sunday = new Date("2024-03-03T23:59:59Z");
  expect(new Date(periodStart("week", sunday))).toEqual(new Date("2024-02-26"));
  expect(new Date(periodStart("month", sunday))).toEqual(new Date("2024-03-01"));
});

test("hiding leaves no gap and no page, except for oneself", async () => {
  const { slug, right, wrong } = await judgedProject();
  const id = String(right.reviewer.id);
  await changeBoardVisibility(right, { hidden: "true" });
  expect(await viewLeaderboard(wrong, slug, { limit: 1 })).toMatchObject({
    total: 2,
    items: [{ reviewer: "owner", rank: 1 }],
    own: { reviewer: "wrong", rank: 2 },
  });
  await expect(viewReviewer(wrong, slug, id)).rejects.toMatchObject({ code: "not_found" });
  expect((await viewReviewer(right, slug, id)).periods[2]).toMatchObject({
    rank: null,
    standing: { correct: 1 },
  });
});

test("a reviewer alone sees each vote that cost points, even one that they have changed", async () => {
  const { slug, ids, wrong, owner } = await judgedProject();
  const id = String(wrong.reviewer.id);
  await castVote(wrong, ids[0], { verdict: "bug" });
  await revealFinding(wrong, ids[1]);
  await castVote(wrong, ids[1], { verdict: "mitigated" });
  await castVote(owner, ids[1], { verdict: "bug" });
  expect((await viewReviewer(wrong, slug, id)).own).toMatchObject({
    costlyVotes: [{ id: ids[0], own: "mitigated", answer: "bug", wasChanged: true, isByExperts: true }],
    disagreements: [{ id: ids[1], own: "mitigated", answer: "bug" }],
  });
  expect(await viewReviewer(owner, slug, id)).toMatchObject({ name: "wrong", own: null });
});

test("a vote that the crowd judged wrong is listed too", async () => {
  const { slug, ids, member } = await makeProject({ isPublic: true });
  const wrong = await member("wrong");
  await castVote(wrong, ids[0], { verdict: "mitigated" });
  for (let n = 0; n < 7; n++) await castVote(await member(`voter-${n}`), ids[0], { verdict: "bug" });
  expect((await rowsOf(slug)).wrong.points).toBeLessThan(0);
  expect((await viewReviewer(wrong, slug, String(wrong.reviewer.id))).own.costlyVotes).toMatchObject([
    { id: ids[0], answer: "bug", isByExperts: false },
  ]);
});

test("a finding that was settled and reopened earns points again", async () => {
  const { slug, ids, member, owner } = await makeProject({ isPublic: true });
  await ruleOnFinding(owner, ids[0], { verdict: "mitigated" });
  await castVote(await member("while-settled"), ids[0], { verdict: "bug" });
  await ruleOnFinding(owner, ids[0], { verdict: null });
  await castVote(await member("reopened"), ids[0], { verdict: "bug" });
  await castVote(owner, ids[0], { verdict: "bug" });
  expect(await rowsOf(slug)).toMatchObject({ "while-settled": { judged: 0 }, reopened: { correct: 1 } });
});

test("nothing of a private project shows", async () => {
  const open = await makeProject({ isPublic: true });
  const closed = await makeProject({ slug: "vault" });
  const insider = await closed.member("insider");
  await castVote(insider, closed.ids[0], { verdict: "bug" });
  const id = String(insider.reviewer.id);
  const outsider = await open.member("outsider");
  expect(await rowsOf(open.slug)).toEqual({});
  for (const attempt of [
    () => viewLeaderboard(outsider, "vault", {}),
    () => viewReviewer(outsider, "vault", id),
    () => viewReviewer(outsider, open.slug, id),
    () => viewReviewer(outsider, open.slug, "99999999999"),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ code: "not_found" });
  }
});
