import { expect, test, vi } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { findProject } from "@/lib/db/projects/projects";
import { emptySummary } from "@/lib/ingest/summary";
import { github, signIn } from "@/test/github";
import { restIssues, TRACKER } from "@/test/issues";
import { importRun, resultAt } from "@/test/runs";
import { findingsOf, importInto } from "@/test/site";
import { addIssues, BUG, makeTracker, operations, votesOn } from "@/test/tracker";
import { importTracker, startTrackerImport } from "./import-tracker";
import { sweepIfDue } from "./scheduled-work";
import { syncStatus } from "./sync-status";

async function importFrom(source, request = {}) {
  const summary = emptySummary();
  const slug = await importTracker(
    await ownerCaller(),
    { source, confirmsPublic: false, ...request },
    { summary },
  );
  return { slug, ...summary };
}

const addTracker = (count, fields = {}) => addIssues(github.addRepository(TRACKER, fields), count);

test("a tracker becomes a public project named after it, with its reactions as votes", async () => {
  // Only the API is the fake's, so the tracker counts as one on github.com.
  vi.stubEnv("GITHUB_SERVER_URL", "https://github.com");
  const [issue] = addTracker(2, { description: "Loops to look at" });
  issue.react("voter", BUG);
  issue.repository.addIssue({ title: "How do I help?", body: "Thanks for this project.", author: "voter" });
  expect(await importFrom(TRACKER)).toMatchObject({ slug: "findings", created: 2, skipped: 1, failed: [] });
  expect(await findProject({ slug: "findings" })).toMatchObject({
    isPublic: true,
    description: "Loops to look at",
    tracker: { name: TRACKER },
  });
  expect(await votesOn((await findingsOf("findings"))[0].id)).toEqual({ voter: "bug" });
  expect(await importFrom(TRACKER)).toMatchObject({ created: 0, updated: 0, unchanged: 2 });
});

test.each([
  " Example/Findings ",
  "https://github.com/example/findings.git",
  "www.github.com/example/findings/",
  "https://github.com/example/findings/issues?q=is%3Aopen",
  "SERVER/example/findings",
])("“%s” names the tracker", async (source) => {
  addTracker(1);
  expect(await importFrom(source.replace("SERVER", github.url))).toMatchObject({
    slug: "findings",
    created: 1,
  });
});

test.each([`${TRACKER}/issues/2`, `https://github.com/${TRACKER}/issues/2#issuecomment-1`])(
  "“%s” brings one issue with its votes, and ties nothing",
  async (source) => {
    addTracker(3)[1].react("voter", BUG);
    await importFrom(source);
    const findings = await findingsOf("findings");
    expect(findings.map(({ number }) => number)).toEqual([2]);
    expect(await votesOn(findings[0].id)).toEqual({ voter: "bug" });
    expect(await db().tracker.count()).toBe(0);
    expect(await importFrom(TRACKER)).toMatchObject({ slug: "findings", created: 2, unchanged: 1 });
  },
);

test.each([
  ["https://elsewhere.invalid/example/findings", /not an address on/],
  ["findings", /OWNER\/REPO/],
  ["example/timeout", /no repository example\/timeout/],
  [`${TRACKER}/issues/9`, /has no issue #9/],
])("“%s” is refused with its cause, and leaves no project", async (source, message) => {
  addTracker(1);
  await expect(importFrom(source)).rejects.toThrow(message);
  expect(await db().project.count()).toBe(0);
});

test.each([
  ["", /GITHUB_TOKEN is not set/],
  ["ghp_revoked", /expired or was revoked/],
])("with the token “%s”, the error says what is wrong", async (token, message) => {
  addTracker(1);
  vi.stubEnv("GITHUB_TOKEN", token);
  await expect(importFrom(TRACKER)).rejects.toThrow(message);
});

test("labels that tell the verdict are kept apart, in whatever case they are written", async () => {
  const { finding } = await makeTracker({ labels: ["Experts: :-1:", "Reliable", "tiny"] });
  expect(await finding()).toMatchObject({ labels: ["tiny"], verdictLabels: ["Experts: :-1:", "Reliable"] });
});

test("only the owner imports, and nobody else causes a request", async () => {
  addTracker(1);
  const voter = await signIn("voter");
  await expect(importTracker(voter, { source: TRACKER, confirmsPublic: true })).rejects.toThrow(/owner/);
  expect(operations()).toEqual(["Viewer"]);
});

test("a private tracker makes a private project, and enters a public one only when confirmed", async () => {
  addTracker(1, { isPrivate: true });
  await importInto("open", restIssues(1), { isPublic: true });
  await expect(importFrom(TRACKER, { slug: "open" })).rejects.toThrow(/is public/);
  await importFrom(TRACKER);
  expect(await findProject({ slug: "findings" })).toMatchObject({ isPublic: false });
});

test("a tracker belongs to one project, under any of its names, and a project has one tracker", async () => {
  const { repository, slug } = await makeTracker();
  repository.rename("example/renamed");
  expect(await importFrom("example/renamed")).toMatchObject({ slug, created: 0, unchanged: 2 });
  await expect(importFrom("example/renamed", { slug: "second" })).rejects.toThrow(/already belongs/);
  github.addRepository("other/findings");
  await expect(importFrom("other/findings", { slug, confirmsPublic: true })).rejects.toThrow(/already tied/);
  expect(await importFrom("other/findings")).toMatchObject({ slug: "other-findings" });
});

test("on an Enterprise Server, a project is public only if the owner says so", async () => {
  addTracker(1);
  github.addRepository("example/second");
  expect((await importFrom(TRACKER)).notes).toEqual([expect.stringMatching(/is private.*--public/)]);
  await importFrom("example/second", { confirmsPublic: true });
  expect(await findProject({ slug: "findings" })).toMatchObject({ isPublic: false });
  expect(await findProject({ slug: "second" })).toMatchObject({ isPublic: true });
});

test("a project that merely shares the tracker's name is left alone", async () => {
  await importRun([resultAt(4)]);
  addIssues(github.addRepository("acme/depot"), 1);
  const { slug, notes } = await importFrom("acme/depot");
  expect([slug, notes[0]]).toEqual(["acme-depot", expect.stringContaining("the new project “acme-depot”")]);
  expect((await findProject({ slug: "depot" })).tracker).toBeNull();
});

test("one issue ties nothing, and says so", async () => {
  addTracker(2);
  const { slug, notes } = await importFrom(`${TRACKER}/issues/2`, { confirmsPublic: true });
  expect(notes).toEqual([expect.stringContaining("One issue ties nothing")]);
  expect((await findProject({ slug })).tracker).toBeNull();
});

test("the findings of an imported file join their issues when the tracker is tied", async () => {
  await importInto("findings", restIssues(2));
  const before = (await findingsOf("findings")).map(({ id }) => id);
  addTracker(2);
  await importFrom(TRACKER);
  expect((await findingsOf("findings")).map(({ id }) => id)).toEqual(before);
});

test("an import and a sweep take one request for 100 issues, and one for each further page of reactions", async () => {
  const issues = addTracker(301);
  for (let n = 0; n < 201; n++) issues[0].react(`voter-${n}`, BUG);
  const pages = ["Issues", "MoreReactions", "MoreReactions", "Issues", "Issues", "Issues"];
  await importFrom(TRACKER);
  expect(operations()).toEqual(["Repository", ...pages]);
  expect(await db().vote.count()).toBe(201);

  const { projectId } = await db().tracker.findFirst();
  github.requests.length = 0;
  vi.setSystemTime((await db().tracker.findFirst()).nextSweepAt);
  await sweepIfDue(projectId);
  expect(operations()).toEqual(pages);
});

test("an import that was stopped goes on from the page that it had reached", async () => {
  addTracker(250);
  github.fail("primaryLimit", { on: "Issues", after: 1 });
  await expect(importFrom(TRACKER)).rejects.toThrow(/rate limit is reached until/);
  expect(await db().finding.count()).toBe(100);
  vi.setSystemTime((await db().tracker.findFirst()).nextSweepAt);
  expect(await importFrom(TRACKER)).toMatchObject({ created: 150, unchanged: 0 });
  expect(await db().finding.count({ where: { issueState: "open", admission: "accepted" } })).toBe(250);
});

test("from the site, the import is left to a job and shows as under way", async () => {
  addTracker(2);
  const owner = await ownerCaller();
  const { slug } = await startTrackerImport(owner, { source: TRACKER, confirmsPublic: false });
  expect(await syncStatus(owner, slug)).toMatchObject({ sweptAt: null, sweep: { done: 0 } });
  await sweepIfDue((await findProject({ slug })).id);
  expect(await findingsOf(slug)).toHaveLength(2);
  expect(await syncStatus(owner, slug)).toMatchObject({ sweptAt: new Date(), sweep: null });
});
