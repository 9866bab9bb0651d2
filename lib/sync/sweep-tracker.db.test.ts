import { expect, test } from "vitest";
import { db } from "@/lib/db/engine/client";
import { connection } from "@/lib/db/engine/connection";
import { execute, sql } from "@/lib/db/engine/sql";
import { viewFinding } from "@/lib/review/view-finding";
import { github, HOURS, MINUTES, pass, signIn, whileAnswering } from "@/test/github";
import { issueBody, loopOf, TRACKER } from "@/test/issues";
import { findingsOf, STRANGER } from "@/test/site";
import { addIssues, BUG, makeTracker, operations, ownVote, push, vote, votesOn } from "@/test/tracker";
import { importTracker } from "./import-tracker";
import { writeLabels } from "./labels/write-labels";
import { refreshFinding } from "./refresh-finding";
import { enqueueDueSync, sweepIfDue } from "./scheduled-work";
import { requestSync } from "./sync-project";
import { syncStatus } from "./sync-status";

const withVoter = (count = 2) => makeTracker({ count, prepare: ([issue]) => issue.react("voter", BUG) });
const pageSizes = () => github.requests.map(({ variables }) => variables.size);

/** Counts the waiting jobs of one kind, and removes them. */
const takeJobs = async (name) =>
  (await connection().pool.query("DELETE FROM pgboss.job WHERE name = $1", [name])).rowCount;

test("a sweep brings in new and edited issues", async () => {
  const { repository, issue, slug, sweep } = await makeTracker();
  issue.edit({ body: issueBody({ code: loopOf(77) }), state: "CLOSED" });
  addIssues(repository, 1);
  await sweep();
  expect(await findingsOf(slug)).toMatchObject([
    { snippet: loopOf(77), revision: 2, issueState: "closed" },
    { revision: 1 },
    { number: 3, admission: "accepted" },
  ]);
});

test("a sweep is due every half hour, and at once after “sync now”", async () => {
  const { owner, slug, projectId } = await makeTracker();
  pass(29 * MINUTES);
  await enqueueDueSync();
  await sweepIfDue(projectId);
  expect([await takeJobs("sweep"), operations()]).toEqual([0, []]);
  pass(1 * MINUTES);
  await enqueueDueSync();
  await sweepIfDue(projectId);
  expect([await takeJobs("sweep"), operations()]).toEqual([1, ["Issues"]]);
  await requestSync(owner, slug);
  await sweepIfDue(projectId);
  expect([await takeJobs("sweep"), operations()]).toEqual([1, ["Issues", "Issues"]]);
});

test("opening a finding asks for a refresh once in five minutes, and only for someone signed in", async () => {
  const { id, issue, owner } = await makeTracker();
  const ageBy = (seconds) =>
    execute(sql`UPDATE "Lease" SET "expiresAt" = "expiresAt" - make_interval(secs => ${seconds})`);
  const jobsAfterOpening = (caller) => viewFinding(caller, id).then(() => takeJobs("refresh"));
  expect([await jobsAfterOpening(STRANGER), await jobsAfterOpening(owner)]).toEqual([0, 1]);
  await ageBy(4 * MINUTES);
  expect(await jobsAfterOpening(owner)).toBe(0);
  await ageBy(1 * MINUTES + 1);
  expect(await jobsAfterOpening(owner)).toBe(1);
  expect(operations()).toEqual([]);

  issue.react("voter", BUG);
  await refreshFinding(id);
  expect([await votesOn(id), operations()]).toEqual([{ voter: "bug" }, ["Issue"]]);
});

test.each(["sweep", "refresh"])(
  "a %s marks a removed issue, and keeps its finding and votes",
  async (way) => {
    const { id, ids, issue, sweep, finding } = await withVoter();
    const other = await signIn("other");
    issue.remove();
    await (way === "sweep" ? sweep() : refreshFinding(id));
    await vote(other, id, "bug");
    await push();
    expect([(await finding()).issueState, (await finding(ids[1])).issueState]).toEqual(["gone", "open"]);
    expect(await votesOn(id)).toEqual({ voter: "bug", other: "bug" });
    expect((await ownVote(other, id)).pushNote).toMatch(/deleted or transferred/);
  },
);

test("an issue that is listed as null is not taken for a removed one", async () => {
  const { id, issue, sweep, finding } = await withVoter();
  issue.isUnreadable = true;
  await sweep();
  expect([(await finding()).issueState, await votesOn(id)]).toEqual(["open", { voter: "bug" }]);
});

test("a sweep that was cut off resumes, and misses nothing that was edited or removed meanwhile", async () => {
  const { issues, ids, sweep, owner, slug } = await makeTracker({ count: 150 });
  const stop = new AbortController();
  await expect(sweep({ signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow();
  expect((await syncStatus(owner, slug)).sweep).toEqual({ done: 100, total: 150 });
  issues[0].remove();
  issues[100].edit({ title: "Edited" });
  issues[100].react("voter", BUG);
  await sweep();
  expect(operations()).toEqual(["Issues", "Issues"]);
  expect(await votesOn(ids[100])).toEqual({ voter: "bug" });
  expect(await db().finding.count({ where: { issueState: "gone" } })).toBe(0);
});

test.each(["badGateway", "gatewayTimeout", "partialData", "emptyBody", "truncatedBody", "droppedConnection"])(
  "after %s the page is discarded and asked for again, smaller",
  async (failure) => {
    const { sweep } = await withVoter();
    github.fail(failure, { times: 2 });
    await sweep();
    expect([pageSizes(), await db().voteEvent.count()]).toEqual([[100, 50, 25], 1]);
  },
);

test("a page that timed out stays small for that sweep, even when it is taken up again", async () => {
  const { sweep } = await makeTracker({ count: 100 });
  github.fail("gatewayTimeout", { times: 2 });
  const stop = new AbortController();
  await expect(sweep({ signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow();
  await sweep();
  await sweep();
  expect(pageSizes()).toEqual([100, 50, 25, 25, 25, 25, 100]);
});

test.each(["after a sweep that stopped", "during a sweep"])(
  "Sync now %s means a whole new one",
  async (when) => {
    const { id, issue, owner, slug, projectId, sweep } = await makeTracker({ count: 101 });
    const reactAndPress = () => {
      pass(1);
      issue.react("voter", BUG);
      return requestSync(owner, slug);
    };
    if (when === "during a sweep") {
      whileAnswering("Issues", reactAndPress);
      await sweep();
    } else {
      const stop = new AbortController();
      await expect(sweep({ signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow();
      await reactAndPress();
      await sweepIfDue(projectId);
    }
    expect(await votesOn(id)).toEqual({ voter: "bug" });
    expect(await syncStatus(owner, slug)).toMatchObject({ sweep: null, sweptAt: new Date() });
    expect(operations()).toEqual(Array(4).fill("Issues"));
  },
);

test("an outage is shown to the maintainer until a sweep gets through", async () => {
  const { sweep, owner, slug } = await withVoter();
  github.fail("badGateway", { times: 5 });
  const begunAt = new Date(Date.now() + 1000);
  await expect(sweep()).rejects.toThrow();
  expect(await syncStatus(owner, slug)).toMatchObject({
    problem: "GitHub gave no usable answer (HTTP 502).",
    nextSweepAt: new Date(Date.now() + 5 * MINUTES * 1000),
  });
  await sweep();
  expect(await syncStatus(owner, slug)).toMatchObject({ problem: null, sweptAt: begunAt });
});

test.each([
  ["secondaryLimit", 30],
  ["secondaryLimitAsSuccess", 60],
])("a sweep waits out %s for %i seconds", async (failure, seconds) => {
  const { sweep } = await withVoter();
  github.fail(failure);
  await sweep();
  expect(github.requests[1].at - github.requests[0].at).toBe(seconds * 1000);
});

test.each(["primaryLimit", "primaryLimitWithoutData", "the last point"])(
  "after %s nothing is sent until the limit resets",
  async (cause) => {
    const { sweep, project } = await withVoter();
    const points = github.pointsOf(github.serverUser);
    if (cause === "the last point") {
      const before = points.remaining;
      await sweep();
      points.remaining = before - points.remaining;
      await sweep();
    } else {
      github.fail(cause);
      await expect(sweep()).rejects.toThrow(/rate limit/);
    }
    github.requests.length = 0;
    await expect(sweep()).rejects.toThrow(/rate limit/);
    expect([operations(), (await project()).tracker.nextSweepAt]).toEqual([[], new Date(points.resetAt)]);
    pass(1 * HOURS);
    await sweep();
    expect(operations()).toEqual(["Issues"]);
  },
);

test("the settings show the rate limit left, unless the server has none", async () => {
  const { sweep, owner, slug } = await makeTracker();
  const { remaining, resetAt } = github.pointsOf(github.serverUser);
  expect((await syncStatus(owner, slug)).rateLimit).toEqual({ remaining, resetAt: new Date(resetAt) });
  github.hasRateLimits = false;
  await sweep();
  expect((await syncStatus(owner, slug)).rateLimit).toBeNull();
});

test("only maintainers see the state of sync or start it", async () => {
  const { slug } = await makeTracker();
  const voter = await signIn("voter");
  for (const use of [syncStatus, requestSync])
    await expect(use(voter, slug)).rejects.toMatchObject({ code: "forbidden" });
});

test("a renamed tracker is followed, until its old name means another repository", async () => {
  const { repository, id, ids, owner, slug, sweep, finding, allowWrites } = await withVoter();
  const other = await signIn("other");
  repository.rename("example/renamed");
  await sweep();
  await allowWrites();

  addIssues(github.addRepository(TRACKER), 1)[0].react("intruder", BUG);
  await vote(other, id, "mitigated");
  await push();
  const again = () => importTracker(owner, { source: TRACKER, confirmsPublic: false });
  for (const step of [sweep, again, ...ids.map((each) => () => refreshFinding(each))])
    await expect(step()).rejects.toThrow(/now a different repository/);
  await writeLabels((await finding()).projectId);
  expect(github.writes).toEqual([]);
  expect(await votesOn(id)).toEqual({ voter: "bug", other: "mitigated" });
  expect((await finding(ids[1])).issueState).toBe("open");
  expect((await syncStatus(owner, slug)).problem).toMatch(/sync has stopped/);
});

test.each([
  ["sweep", false],
  ["sweep", true],
  ["refresh", false],
  ["refresh", true],
  ["import", false],
])(
  "the next %s makes the project private with its tracker (hidden from the token: %s)",
  async (way, isHidden) => {
    const { repository, id, owner, sweep, project, finding } = await withVoter();
    Object.assign(repository, { isPrivate: true, isHiddenFromServer: isHidden });
    const again = () => importTracker(owner, { source: TRACKER, confirmsPublic: false });
    const step = { sweep, refresh: () => refreshFinding(id), import: again }[way]();
    await (isHidden ? expect(step).rejects.toThrow(/deleted, or is private/) : step);
    expect([(await project()).isPublic, (await finding()).issueState]).toEqual([false, "open"]);

    repository.isPrivate = false;
    await sweep();
    expect((await project()).isPublic).toBe(false);
  },
);

test("two sweeps of one project take turns", async () => {
  const { sweep } = await withVoter();
  let second = Promise.resolve();
  whileAnswering("Issues", () => {
    second = sweep({ onlyIfDue: true });
  });
  pass(1 * HOURS);
  await sweep();
  await second;
  expect(operations()).toEqual(["Issues"]);
});
