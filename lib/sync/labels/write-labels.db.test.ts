import { expect, test } from "vitest";
import { db } from "@/lib/db/engine/client";
import { ensureLocalReviewer } from "@/lib/db/people/reviewers";
import { setStanding } from "@/lib/db/projects/participants";
import { saveBudget } from "@/lib/db/trackers/budgets";
import { SERVER_BUDGET, WRITES_AN_HOUR } from "@/lib/github/client";
import { changeRules } from "@/lib/projects/change-project";
import { syncProject } from "@/lib/sync/sync-project";
import { syncStatus } from "@/lib/sync/sync-status";
import { github, HOURS, pass, signIn, whileAnswering } from "@/test/github";
import { addIssues, BUG, MITIGATED, makeTracker, operations, push, vote } from "@/test/tracker";
import { previewWrites, turnWritesOff, turnWritesOn } from "./switch-writes";
import { writeLabels } from "./write-labels";

async function makeScene(options = {}) {
  const scene = await makeTracker({ count: 1, labels: ["fresh"], ...options });
  await scene.nameExperts("expert-1", "expert-2");
  const sync = () => {
    pass(1);
    return syncProject(scene.owner, scene.slug);
  };
  /** Sets the two experts' reactions on the first issue, and syncs. */
  const expertsHold = (...contents) => {
    scene.issue.reactions = [];
    for (const [n, content] of contents.entries()) scene.issue.react(`expert-${n + 1}`, content);
    return sync();
  };
  return { ...scene, sync, expertsHold };
}

async function withWrites(options) {
  const scene = await makeScene(options);
  await scene.allowWrites();
  return scene;
}

test("nothing is written until the owner has seen the preview and turned writes on", async () => {
  const { issue, owner, slug, sync, expertsHold } = await makeScene();
  await expertsHold(BUG, BUG);
  const preview = await previewWrites(owner, slug);
  expect(preview).toMatchObject({ issues: 1, closings: 1, comments: 0, writes: 3, seconds: 3 });
  expect(preview.groups).toMatchObject([
    { issues: [{ number: 1 }], add: ["experts: :-1:"], remove: ["fresh"] },
  ]);
  expect(github.writes).toEqual([]);

  await turnWritesOn(owner, slug, preview);
  await sync();
  expect(issue).toMatchObject({ labels: ["experts: :-1:"], state: "CLOSED" });
  expect(new Set(github.writes.map(({ login }) => login))).toEqual(new Set([github.serverUser.login]));
});

test("turning writes on needs the owner, a complete sweep and a current preview", async () => {
  const { owner, slug, projectId, expertsHold } = await makeScene();
  const maintainer = await signIn("maintainer");
  await setStanding(projectId, maintainer.reviewer.id, { role: "maintainer" });
  const preview = await previewWrites(owner, slug);
  await expect(turnWritesOn(maintainer, slug, preview)).rejects.toMatchObject({ code: "forbidden" });
  await expertsHold(BUG);
  await expect(turnWritesOn(owner, slug, preview)).rejects.toThrow(/no longer those in the preview/);
  await db().tracker.updateMany({ data: { sweptAt: null } });
  await expect(turnWritesOn(owner, slug, preview)).rejects.toThrow(/one complete sweep/);
});

test("the preview's time allows for GitHub's hourly limit", async () => {
  const { owner, slug } = await makeTracker({ count: WRITES_AN_HOUR + 10 });
  const preview = await previewWrites(owner, slug);
  expect(preview).toMatchObject({ writes: WRITES_AN_HOUR + 10, seconds: HOURS + 10 });
  expect(preview.groups.flatMap(({ issues }) => issues)).toHaveLength(WRITES_AN_HOUR + 10);
});

test("a preview straight after a sweep names every issue that is then written to", async () => {
  const { issues, owner, slug, sweep, sync } = await makeScene({ count: 40, labels: [] });
  for (const [n, issue] of issues.entries())
    for (let voter = 0; voter < (n < 10 ? 6 : 3); voter++)
      issue.react(`voter-${voter}`, n % 2 ? BUG : MITIGATED);
  await sweep();
  const preview = await previewWrites(owner, slug);
  await turnWritesOn(owner, slug, preview);
  await sync();
  const named = preview.groups.flatMap((group) => group.issues.map(({ number }) => [number, group.add]));
  const written = issues
    .filter(({ labels }) => labels.length > 0)
    .map(({ number, labels }) => [number, labels]);
  expect(written.length).toBeGreaterThan(10);
  expect(Object.fromEntries(written)).toEqual(Object.fromEntries(named));
  expect((await syncStatus(owner, slug)).unapproved).toBe(0);
});

test("a label that the preview did not name stays, until another preview or a vote", async () => {
  const { issue, owner, slug, sync, allowWrites, expertsHold } = await makeScene({ labels: [] });
  issue.addLabels(["community: :+1:"]);
  await allowWrites();
  for (const _ of [1, 2]) await sync();
  expect(issue.labels).toEqual(["community: :+1:", "fresh"]);
  expect((await syncStatus(owner, slug)).unapproved).toBe(1);
  await allowWrites();
  await sync();
  expect(issue.labels).toEqual(["fresh"]);

  issue.addLabels(["community: :+1:"]);
  await expertsHold(BUG);
  expect(issue.labels).toEqual(["experts: :-1:"]);
});

test("writing shows how far it has come", async () => {
  const { owner, slug, projectId } = await withWrites({ count: 3, labels: [] });
  const progress = async () => (await syncStatus(owner, slug)).writing;
  const seen = [await progress()];
  const look = async (proper) => {
    seen.push(await progress());
    return proper();
  };
  github.fail(look, { on: "addLabelsToLabelable", after: 2 });
  await writeLabels(projectId);
  expect([...seen, await progress()]).toEqual([{ done: 0, total: 3 }, { done: 2, total: 3 }, null]);
});

test("an expert named before signing in has their old reactions counted as expert votes", async () => {
  const { finding, nameExperts } = await makeTracker({ prepare: ([issue]) => issue.react("expert-1", BUG) });
  expect((await finding()).status).toBe("open");
  await nameExperts("expert-1");
  expect(await finding()).toMatchObject({ status: "expert", verdict: "bug" });
});

test("other labels are left alone, and a second round writes nothing", async () => {
  const { issue, sync } = await withWrites({ labels: ["fresh", "tiny", "community: help"] });
  for (let n = 0; n < 6; n++) issue.react(`voter-${n}`, MITIGATED);
  await sync();
  expect(issue.labels).toEqual(["tiny", "community: help", "community: :+1:"]);
  github.requests.length = 0;
  await sync();
  expect(operations()).toEqual(["Issues"]);
});

test("an inherited experts' label stays until an expert has voted", async () => {
  const { issue, sync, expertsHold } = await withWrites({ labels: ["experts: :+1:"] });
  issue.react("voter", BUG);
  await sync();
  expect(issue.labels).toEqual(["experts: :+1:"]);
  await expertsHold(BUG);
  expect(issue.labels).toEqual(["experts: :-1:"]);
  await expertsHold();
  expect(issue.labels).toEqual(["fresh"]);
});

test("a dispute gets one comment that names the experts, however often it comes back", async () => {
  const { issue, id, projectId, expertsHold } = await withWrites();
  for (let n = 0; n < 100; n++) issue.comment("voter", "Any news?");
  const local = await ensureLocalReviewer("local-expert");
  await setStanding(projectId, local.id, { role: "expert" });
  await vote({ reviewer: local }, id, "bug");
  github.fail("badGatewayAfterSuccess", { on: "addComment" });
  for (const second of [MITIGATED, MITIGATED, BUG, MITIGATED]) await expertsHold(BUG, second);
  expect(issue).toMatchObject({ labels: ["experts: :confused:"], state: "OPEN" });
  expect(issue.comments).toHaveLength(101);
  for (const line of ["@expert-1: Bug", "@expert-2: Mitigated", "`local-expert`: Bug"])
    expect(issue.comments[100].body).toContain(line);
});

test("a dispute that TrackBot has already marked gets no second comment", async () => {
  const { issue, sync, expertsHold } = await withWrites({ labels: ["experts: :confused:", "reliable"] });
  await expertsHold(BUG, MITIGATED);
  await sync();
  expect(issue).toMatchObject({ labels: ["experts: :confused:"], comments: [] });
});

test("on a locked issue the comment waits, and the labels do not", async () => {
  const { issue, sync, expertsHold } = await withWrites();
  issue.isLocked = true;
  await expertsHold(BUG, MITIGATED);
  expect(issue).toMatchObject({ labels: ["experts: :confused:"], comments: [] });
  issue.isLocked = false;
  await sync();
  expect(issue.comments).toHaveLength(1);
});

test("an issue closes and reopens with its experts' agreement, even when every answer is lost", async () => {
  const { issue, sync, expertsHold } = await withWrites();
  const changesState = ({ operation }) => ["closeIssue", "reopenIssue"].includes(operation);
  github.fail("badGatewayAfterSuccess", { on: changesState, times: 9 });
  for (const [second, state] of [
    [BUG, "CLOSED"],
    [MITIGATED, "OPEN"],
    [BUG, "CLOSED"],
  ]) {
    await expertsHold(BUG, second);
    await sync();
    expect(issue.state).toBe(state);
  }
  expect(github.writes.filter(changesState)).toHaveLength(3);
});

test.each(["maintainer", "site-owner"])("an issue that %s reopened is never closed again", async (login) => {
  const { issue, expertsHold } = await withWrites();
  await expertsHold(BUG, BUG);
  issue.edit({ state: "OPEN" }, login);
  for (const second of [BUG, MITIGATED, BUG]) await expertsHold(BUG, second);
  expect(issue.state).toBe("OPEN");
});

test.each([
  ["badGateway", "maintainer"],
  ["secondaryLimit", "site-owner"],
])("a reopening that failed with %s is not mistaken for one that %s made later", async (failure, login) => {
  const { issue, expertsHold } = await withWrites();
  await expertsHold(BUG, BUG);
  github.fail(failure, { on: "reopenIssue" });
  await expertsHold(BUG);
  await expertsHold(BUG, BUG);
  issue.edit({ state: "OPEN" }, login);
  await expertsHold(BUG, BUG);
  expect(issue.state).toBe("OPEN");
});

test("an issue that a person closed is not reopened, even if Vetboard had tried to close it", async () => {
  const { issue, expertsHold } = await withWrites();
  github.fail("secondaryLimit", { on: "closeIssue" });
  await expertsHold(BUG, BUG);
  issue.edit({ state: "CLOSED" });
  await expertsHold(BUG, MITIGATED);
  expect(issue.state).toBe("CLOSED");
});

test("votes may change any number of issues, but over 50 changes without one need a new preview", async () => {
  const { issues, owner, slug, sync, allowWrites } = await withWrites({ count: 51 });
  for (const issue of issues) for (const voter of ["voter-1", "voter-2"]) issue.react(voter, BUG);
  const needAgreeing = (agreeingVotes) => changeRules(owner, slug, { threshold: 0.9, agreeingVotes });
  const labels = () => [...new Set(issues.flatMap((issue) => issue.labels))];
  await needAgreeing(3);
  await sync();
  expect(labels()).toEqual([]);

  await needAgreeing(2);
  expect(await sync()).toEqual([expect.stringMatching(/paused/)]);
  expect([labels(), (await syncStatus(owner, slug)).writes]).toEqual([[], "paused"]);
  await allowWrites();
  await sync();
  expect(issues.filter((issue) => issue.labels.includes("community: :-1:"))).toHaveLength(51);
});

test("exactly 50 such changes go ahead", async () => {
  const { repository, sync } = await withWrites();
  const added = addIssues(repository, 50);
  await sync();
  expect(added.flatMap((issue) => issue.labels)).toEqual(Array(50).fill("fresh"));
});

test("labels give way to a waiting reaction, and stop when they are turned off", async () => {
  const { ids, issues, owner, slug, projectId } = await withWrites({ count: 4, labels: [] });
  const voter = await signIn("voter");
  const labelled = () => issues.filter((issue) => issue.labels.length > 0).length;
  whileAnswering("addLabelsToLabelable", () => vote(voter, ids[3], "bug"));
  await writeLabels(projectId);
  expect(labelled()).toBe(1);
  await push();
  whileAnswering("addLabelsToLabelable", () => turnWritesOff(owner, slug));
  await writeLabels(projectId);
  expect(labelled()).toBe(2);
});

test("labels stop at the hour's budget, say so, and go on afterwards", async () => {
  const { issues, sync } = await withWrites({ count: 2, labels: [] });
  await saveBudget(SERVER_BUDGET, { writes: Array(WRITES_AN_HOUR - 2).fill(new Date()) });
  expect(await sync()).toEqual([expect.stringMatching(/not written yet.*rate limit/)]);
  expect(issues.map((issue) => issue.labels)).toEqual([["fresh"], []]);
  pass(1 * HOURS);
  expect(await sync()).toEqual([]);
  expect(issues[1].labels).toEqual(["fresh"]);
});

test("an archived tracker gets no writes, and a removed issue holds up no other", async () => {
  const { repository, issues, projectId, sweep, sync, finding } = await withWrites({ count: 2, labels: [] });
  repository.isArchived = true;
  expect([await sync(), github.writes]).toEqual([[expect.stringMatching(/archived/)], []]);
  repository.isArchived = false;
  await sweep();
  issues[0].remove();
  await writeLabels(projectId);
  expect([(await finding()).issueState, issues[1].labels]).toEqual(["gone", ["fresh"]]);
});
