import { expect, test } from "vitest";
import { execute, sql } from "@/lib/db/engine/sql";
import { alertOf } from "@/lib/db/findings/findings";
import { setStanding } from "@/lib/db/projects/participants";
import { emptySummary } from "@/lib/ingest/summary";
import { turnWritesOff } from "@/lib/sync/labels/switch-writes";
import { beforeArrival, github, HOURS, pass, signIn, whileAnswering } from "@/test/github";
import { TRACKER } from "@/test/issues";
import { importRun, resultAt } from "@/test/runs";
import { findingsOf } from "@/test/site";
import { addIssues, BUG, makeTracker, operations, push, vote, votesOn } from "@/test/tracker";
import { fileIssues } from "./file-issues";
import { listUnfiled } from "./list-unfiled";
import { previewIssues } from "./preview-issues";

const results = (firstLine = 10) => [resultAt(firstLine), resultAt(50, { shelf: "bin" })];

/** A private tracker with one old issue, and two scanned findings that have none. */
async function makeScene(run = {}) {
  const scene = await makeTracker({ count: 1, isPrivate: true });
  const { owner, slug, repository } = scene;
  await scene.allowWrites();
  await importRun(results(), run, slug);
  const ids = (await findingsOf(slug)).slice(1).map(({ id }) => id);
  const preview = () => previewIssues(owner, slug, { ids });
  const file = async (fields = {}) => fileIssues(owner, slug, { ...(await preview()), ...fields });
  const expectFiledOnce = async () => {
    expect(repository.issues.filter(({ author }) => author === github.serverUser)).toHaveLength(2);
    await scene.sweep();
    const findings = await findingsOf(slug);
    expect(findings.filter(({ id }) => ids.includes(id))).toMatchObject(
      ids.map(() => ({ tracker: TRACKER, issueState: "open", revision: 1 })),
    );
    expect(findings).toHaveLength(repository.issues.length);
  };
  return { ...scene, oldId: scene.id, ids, preview, file, expectFiledOnce };
}

const endDoubts = () => execute(sql`UPDATE "Lease" SET "expiresAt" = now() - interval '1 second'`);

test("the previewed text is filed, and comes back unchanged", async () => {
  const { ids, repository, slug, preview, file, sweep, expectFiledOnce } = await makeScene();
  const before = (await findingsOf(slug)).map(alertOf);
  const { issues, tracker } = await preview();
  expect([github.writes, tracker.isPublic]).toEqual([[], false]);

  expect(await file()).toEqual({
    filed: ids.map((id, n) => ({ id, number: n + 2, url: `${github.url}/${TRACKER}/issues/${n + 2}` })),
    skipped: [],
    problem: null,
  });
  expect(repository.issues.slice(1)).toMatchObject(issues.map(({ title, body }) => ({ title, body })));
  const summary = emptySummary();
  await sweep({ summary });
  expect(summary).toMatchObject({ created: 0, updated: 0, unchanged: 3 });
  expect((await findingsOf(slug)).map(alertOf)).toEqual(before);
  await expectFiledOnce();
});

test("votes from before go to the new issue, and its reactions come back", async () => {
  const { ids, repository, file, sweep, nameExperts } = await makeScene();
  await nameExperts("expert-1");
  repository.collaborators.push("expert-1");
  await vote(await signIn("expert-1"), ids[0], "bug");
  await file();
  await push();
  repository.issue(2).react("voter", BUG);
  await sweep();
  expect(repository.issue(2).reactionsOf("expert-1")).toEqual([BUG]);
  expect(await votesOn(ids[0])).toEqual({ "expert-1": "bug", voter: "bug" });
});

test("a form that is sent twice, even at once, files each issue once", async () => {
  const { owner, slug, preview, expectFiledOnce } = await makeScene();
  const form = await preview();
  const answers = await Promise.all([1, 2].map(() => fileIssues(owner, slug, form)));
  expect(answers.map(({ filed }) => filed.length).sort()).toEqual([0, 2]);
  expect(await preview()).toMatchObject({
    issues: [],
    filed: [{ number: 2, url: `${github.url}/${TRACKER}/issues/2` }, { number: 3 }],
  });
  await expectFiledOnce();
});

test.each(["badGatewayAfterSuccess", "droppedAfterSuccess", "emptyBody"])(
  "after %s the issue is found, and not filed again",
  async (failure) => {
    const { file, expectFiledOnce } = await makeScene();
    github.fail(failure, { on: "createIssue" });
    expect(await file()).toMatchObject({ filed: [{ number: 2 }, { number: 3 }], problem: null });
    await expectFiledOnce();
  },
);

test("an issue whose filing was never recorded is found later, behind any number of newer ones", async () => {
  const { repository, file, expectFiledOnce } = await makeScene();
  github.fail("droppedAfterSuccess", { on: "createIssue" });
  github.fail("droppedConnection", { on: "Issues", after: 1 });
  expect(await file()).toMatchObject({ filed: [], problem: expect.stringMatching(/no usable answer/) });
  pass(5 * HOURS);
  await endDoubts();
  addIssues(repository, 30);
  expect(await file()).toMatchObject({ filed: [{ number: 33 }], skipped: [{}] });
  await expectFiledOnce();
});

test.each([true, false])(
  "a write with no answer is not sent again at once (it lands late: %s)",
  async (lands) => {
    const { file, expectFiledOnce } = await makeScene();
    let carryOut = () => {};
    const holdBack = (proper) => {
      carryOut = proper;
      return null;
    };
    github.fail(holdBack, { on: "createIssue" });
    for (const _attempt of [1, 2]) expect((await file()).problem).toMatch(/Try again in two minutes/);
    expect(github.writes).toHaveLength(1);
    if (lands) await carryOut();
    await endDoubts();
    await file();
    await expectFiledOnce();
  },
);

test("nothing is filed while a recent issue cannot be read", async () => {
  const { issue, file } = await makeScene();
  issue.isUnreadable = true;
  await expect(file()).rejects.toThrow(/left out a recent issue/);
  expect(github.writes).toEqual([]);
});

test("a sweep that meets the issue before its answer arrives makes no second finding", async () => {
  const { file, sweep, expectFiledOnce } = await makeScene();
  whileAnswering("createIssue", sweep);
  expect((await file()).filed).toHaveLength(2);
  await expectFiledOnce();
});

test("a sweep from before the first filing neither holds the issue back nor marks it as gone", async () => {
  const { ids, file, sweep, finding, expectFiledOnce } = await makeScene();
  const [created, swept] = [0, 1].map(() => {
    const gate = {};
    gate.passed = new Promise((open) => Object.assign(gate, { open }));
    return gate;
  });
  let filing = null;
  beforeArrival("Issues", () => {
    filing = file();
    return created.passed;
  });
  whileAnswering("createIssue", () => {
    created.open();
    return swept.passed;
  });
  await sweep();
  swept.open();
  await filing;
  expect((await finding(ids[0])).issueState).toBe("open");
  await expectFiledOnce();
});

test("an issue filed after a sweep's last page is not marked as gone", async () => {
  const { ids, file, sweep, finding } = await makeScene();
  whileAnswering("Issues", file);
  await sweep();
  expect(await finding(ids[0])).toMatchObject({ number: 2, issueState: "open" });
});

test("a rate limit stops the filing, which goes on afterwards", async () => {
  const { file, expectFiledOnce } = await makeScene();
  github.fail("creationThrottle", { on: "createIssue", after: 1 });
  expect(await file()).toMatchObject({
    filed: [{ number: 2 }],
    problem: expect.stringMatching(/rate limit/),
  });
  pass(1 * HOURS);
  expect(await file()).toMatchObject({ filed: [{ number: 3 }], problem: null });
  await expectFiledOnce();
});

test("a stranger's copy of the text does not stand in for the issue", async () => {
  const { ids, repository, preview, file, finding } = await makeScene();
  repository.addIssue({ ...(await preview()).issues[0], author: "stranger" });
  await file();
  expect(await finding(ids[0])).toMatchObject({ number: 3, author: github.serverUser.login });
});

test.each([
  ["its name", "Example/Findings", () => {}],
  ["another of its names", "example/renamed", (repository) => repository.rename("example/renamed")],
  [
    "a file of its own",
    null,
    (repository) => repository.addFiles("HEAD", { "stock/crates.go": "package stock" }),
  ],
])("nothing is filed in the scanned repository, known by %s", async (_name, scanned, arrange) => {
  const { repository, preview, file } = await makeScene({ repository: scanned });
  arrange(repository);
  expect((await preview()).issues).toEqual([]);
  expect((await file()).skipped).toMatchObject([{ reason: expect.stringMatching(/own repository/) }, {}]);
  expect(github.writes).toEqual([]);
});

test("code from no repository is filed", async () => {
  const { file, expectFiledOnce } = await makeScene({ repository: null, commit: null });
  await file();
  await expectFiledOnce();
});

test("a tracker that is public by now needs a new preview and a confirmation", async () => {
  const { repository, preview, file, expectFiledOnce } = await makeScene();
  const { key } = await preview();
  repository.isPrivate = false;
  await expect(file({ key, confirmPublic: "on" })).rejects.toThrow(/no longer those in the preview/);
  await expect(file()).rejects.toThrow(/is public\. Tick the box/);
  expect(github.writes).toEqual([]);
  await file({ confirmPublic: "on" });
  await expectFiledOnce();
});

test("a finding that changed after the preview needs a new one", async () => {
  const { slug, preview, file } = await makeScene();
  const { key } = await preview();
  await importRun(results(20), {}, slug);
  await expect(file({ key })).rejects.toMatchObject({ code: "conflict" });
});

test("it needs a maintainer, the same tracker, and writes that are on and stay on", async () => {
  const { owner, slug, projectId, repository, preview, allowWrites } = await makeScene();
  const form = await preview();
  const member = await signIn("member");
  await setStanding(projectId, member.reviewer.id, { role: "expert" });
  for (const use of [previewIssues, fileIssues])
    await expect(use(member, slug, form)).rejects.toMatchObject({ code: "forbidden" });

  await setStanding(projectId, member.reviewer.id, { role: "maintainer" });
  whileAnswering("createIssue", () => turnWritesOff(owner, slug));
  expect((await fileIssues(member, slug, form)).problem).toMatch(/turn on writes/);
  await expect(fileIssues(owner, slug, form)).rejects.toThrow(/turn on writes/);

  await allowWrites();
  repository.rename("example/renamed");
  github.addRepository(TRACKER, { isPrivate: true });
  await expect(fileIssues(owner, slug, form)).rejects.toThrow(/different repository/);
  expect(operations(github.writes)).toEqual(["createIssue"]);
});

test("the choice is checked, and may be one id as a form sends it", async () => {
  const { owner, slug, ids, oldId } = await makeScene();
  const choose = (chosen) => previewIssues(owner, slug, { ids: chosen });
  await importRun(results(), {}, "other");
  await expect(choose((await findingsOf("other"))[0].id)).rejects.toMatchObject({ code: "not_found" });
  await expect(choose(undefined)).rejects.toThrow(/at least one/);
  await expect(choose(Array.from({ length: 26 }, (_, n) => `id${n}`))).rejects.toThrow(/at most 25/);
  expect((await choose(ids[0])).issues).toHaveLength(1);
  expect(await choose([ids[0], ids[0], oldId])).toMatchObject({ issues: [{}], filed: [{ id: oldId }] });
});

test("what is no longer reported is neither offered nor filed, and an empty choice names its cause", async () => {
  const { ids, owner, slug, preview, file } = await makeScene();
  const offered = (filters = {}) => listUnfiled(owner, slug, filters);
  await importRun([resultAt(10)], {}, slug);
  expect((await offered()).items).toMatchObject([{ id: ids[0] }]);
  expect((await preview()).skipped).toMatchObject([{ id: ids[1], reason: "Its tool no longer reports it." }]);
  expect((await file()).filed).toMatchObject([{ id: ids[0] }]);
  const causes = [{}, { q: "nowhere" }, { reported: "false" }].map(
    async (filters) => (await offered(filters)).whyNone,
  );
  expect(await Promise.all(causes)).toEqual(["allFiled", "noMatch", "notReported"]);
});

test("a finding whose issue was deleted is filed again, and its votes go to the new issue", async () => {
  const { ids, owner, slug, repository, file, sweep, nameExperts } = await makeScene();
  await nameExperts("expert-1");
  repository.collaborators.push("expert-1");
  await vote(await signIn("expert-1"), ids[0], "bug");
  await file();
  await push();
  repository.issue(2).remove();
  await sweep();
  expect((await listUnfiled(owner, slug, {})).items).toMatchObject([{ id: ids[0] }]);
  expect((await file()).filed).toMatchObject([{ id: ids[0], number: 4 }]);
  await sweep();
  await push();
  expect([repository.issue(4).reactionsOf("expert-1"), await votesOn(ids[0])]).toEqual([
    [BUG],
    { "expert-1": "bug" },
  ]);
  expect(await findingsOf(slug)).toHaveLength(3);
});
