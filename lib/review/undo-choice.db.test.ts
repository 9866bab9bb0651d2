import { expect, test } from "vitest";
import { db } from "@/lib/db/engine/client";
import { exportFindings } from "@/lib/report/export-findings";
import { viewLeaderboard } from "@/lib/report/view-leaderboard";
import { viewReviewer } from "@/lib/report/view-reviewer";
import { loopOf, restIssue } from "@/test/issues";
import { importInto, makeProject, STRANGER } from "@/test/site";
import { castVote } from "./cast-vote";
import { browseFindings, getFinding } from "./list-findings";
import { revealFinding } from "./reveal-finding";
import { skipFinding } from "./skip-finding";
import { undoChoice } from "./undo-choice";
import { viewFinding } from "./view-finding";

async function makeScene() {
  const scene = await makeProject({ issues: [restIssue(1)], isPublic: true });
  const [id] = scene.ids;
  const voter = await scene.member("voter");
  return {
    ...scene,
    id,
    voter,
    press: (verdict, key = verdict) => castVote(voter, id, { verdict }, key),
    undo: (key, cannotTell = false) => undoChoice(voter, id, { key, cannotTell }),
    blindView: () => viewFinding(voter, id, { keepsBlind: true }),
    /** The voter's standing, once an expert has said Mitigated. */
    judged: async () => {
      await castVote(scene.owner, id, { verdict: "mitigated" });
      return (await viewLeaderboard(STRANGER, scene.slug, {})).items.find((row) => row.reviewer === "voter");
    },
  };
}

test("a slip that is undone before any result was shown costs nothing, and shows nothing", async () => {
  const { press, undo, blindView, judged } = await makeScene();
  await press("bug");
  expect(await blindView()).toMatchObject({ own: { verdict: "bug" }, results: null, consensus: null });
  await undo("bug");
  expect(await blindView()).toMatchObject({ own: { verdict: null }, results: null, consensus: null });
  await press("mitigated");
  expect(await judged()).toMatchObject({ judged: 1, correct: 1 });
});

test.each([
  ["the finding's page", ({ voter, id }) => viewFinding(voter, id)],
  ["the API", ({ voter, id }) => getFinding(voter, id)],
  ["asking", ({ voter, id }) => revealFinding(voter, id)],
  ["the list", ({ voter, slug }) => browseFindings(voter, slug, {})],
  ["an export", ({ voter, slug }) => exportFindings(voter, slug, {})],
  ["the leaderboard", ({ voter, slug }) => viewLeaderboard(voter, slug, {})],
  ["their own page", ({ voter, slug }) => viewReviewer(voter, slug, String(voter.reviewer.id))],
])("after a look through %s, the first vote is the one that is scored", async (_way, look) => {
  const scene = await makeScene();
  await scene.press("bug");
  await look(scene);
  await scene.undo("bug");
  await scene.press("mitigated");
  expect((await scene.blindView()).own.scoredVerdict).toBe("bug");
  expect(await scene.judged()).toMatchObject({ judged: 1, correct: 0 });
});

test("undo restores the earlier vote with its reason and line, however often it is sent", async () => {
  const { id, voter, press, undo, blindView } = await makeScene();
  const earlier = { verdict: "mitigated", reason: "Nothing reads it.", line: 11 };
  await castVote(voter, id, earlier);
  await press("bug");
  for (const _ of [1, 2]) await undo("bug");
  expect((await blindView()).own).toMatchObject(earlier);
});

test("undo leaves alone a vote that it did not make, or that has been changed since", async () => {
  const { id, voter, press, undo, blindView } = await makeScene();
  await castVote(voter, id, { verdict: "bug" });
  await press("bug", "repeat");
  await undo("repeat");
  expect((await blindView()).own.verdict).toBe("bug");
  await press("mitigated");
  await castVote(voter, id, { verdict: "desirable" });
  await undo("mitigated");
  expect((await blindView()).own.verdict).toBe("desirable");
});

test("undo makes a confirmed vote stale again", async () => {
  const { slug, press, undo, blindView } = await makeScene();
  await press("bug", "first");
  await importInto(slug, [restIssue(1, { finding: { code: loopOf(77) } })], { isPublic: true });
  await press("bug", "confirmation");
  await undo("confirmation");
  expect((await blindView()).own).toMatchObject({ verdict: "bug", isStale: true });
  expect((await db().finding.findFirst()).voteCount).toBe(0);
});

test("undo restores “cannot tell”", async () => {
  const { id, voter, press, undo, blindView } = await makeScene();
  await skipFinding(voter, id, { cannotTell: true });
  await press("bug");
  await undo("bug", true);
  expect((await blindView()).cannotTell).toBe(true);
});
