// The real jobs and the real command, on the real clock.
import { execFile } from "node:child_process";
import path from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { startJobs } from "@/lib/jobs/start-jobs";
import { viewFinding } from "@/lib/review/view-finding";
import { github, signIn } from "@/test/github";
import { dotGraph, issueBody, loopOf, TRACKER } from "@/test/issues";
import { findingsOf } from "@/test/site";
import { addIssues, BUG, MITIGATED, vote, votesOn } from "@/test/tracker";
import { startTrackerImport } from "./import-tracker";
import { previewWrites, turnWritesOn } from "./labels/switch-writes";
import { syncStatus } from "./sync-status";

const COMMAND = path.join(import.meta.dirname, "../../bin/vetboard.js");

const REPORT_MEMORY = `data:text/javascript,process.on("exit", () => console.error("peak kB", process.resourceUsage().maxRSS))`;
const ISSUES = Number(process.env.ISSUES ?? 201);

const vetboard = (...words) =>
  new Promise((resolve) => {
    execFile(process.execPath, ["--import", REPORT_MEMORY, COMMAND, ...words], (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });

const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 200 });

beforeEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test("jobs import, push, retry, refresh and label", async () => {
  const [first, second] = addIssues(github.addRepository(TRACKER), 2);
  const [owner, voter] = [await ownerCaller(), await signIn("voter")];
  const stopJobs = await startJobs();
  try {
    const { slug } = await startTrackerImport(owner, { source: TRACKER, confirmsPublic: true });
    await eventually(async () => (await syncStatus(owner, slug)).sweptAt).not.toBeNull();
    const ids = (await findingsOf(slug)).map(({ id }) => id);

    await turnWritesOn(owner, slug, await previewWrites(owner, slug));
    await eventually(() => second.labels).toEqual(["fresh"]);

    github.fail("badGateway", { on: "addReaction" });
    await vote(voter, ids[0], "bug");
    await eventually(() => first.reactionsOf("voter")).toEqual([BUG]);

    second.react("other", MITIGATED);
    await viewFinding(voter, ids[1]);
    await eventually(() => votesOn(ids[1])).toEqual({ other: "mitigated" });
  } finally {
    await stopJobs();
  }
});

test("the command imports a tracker and syncs both ways", { timeout: 120_000 }, async () => {
  const [first, second] = addIssues(github.addRepository(TRACKER), 2);
  const imported = await vetboard("import", TRACKER, "--json", "--public");
  expect([imported.code, JSON.parse(imported.stdout)]).toMatchObject([0, { created: 2, failed: [] }]);

  const ids = (await findingsOf("findings")).map(({ id }) => id);
  const voter = await signIn("voter");
  await vote(voter, ids[0], "bug");
  second.react("other", MITIGATED);
  expect(await vetboard("sync")).toMatchObject({ code: 0, stdout: expect.stringContaining("2 unchanged") });
  expect([first.reactionsOf("voter"), await votesOn(ids[1])]).toEqual([[BUG], { other: "mitigated" }]);

  expect(await vetboard("doctor", "--issue", "2")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("ok    Removing 👀"),
  });

  second.isLocked = true;
  await vote(voter, ids[1], "bug");
  expect(await vetboard("sync", "--project", "findings")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("1 of voter's votes is not on GitHub yet. The issue is locked."),
  });
});

test("the command fails with the cause when there is no such tracker", { timeout: 120_000 }, async () => {
  expect(await vetboard("import", "https://github.com/example/missing")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("GitHub has no repository example/missing"),
  });
});

test(`importing or sweeping ${ISSUES} issues takes a request for each 100`, { timeout: 900_000 }, async ({
  annotate,
}) => {
  const repository = github.addRepository(TRACKER);
  const evidence = dotGraph(
    Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`step${n}`, [`step${n + 1}`]])),
  );
  for (let number = 1; number <= ISSUES; number++) {
    const issue = repository.addIssue({
      body: issueBody({ code: loopOf(number), evidence }),
      labels: ["fresh"],
    });
    if (number % 3 === 0) for (const n of [0, 1, 2]) issue.react(`voter-${(number + n) % 50}`, BUG);
  }
  const pages = Math.ceil(ISSUES / 100);
  for (const [words, requests, counts] of [
    [["import", TRACKER], pages + 1, `${ISSUES} created`],
    [["sync"], pages, `${ISSUES} unchanged`],
  ]) {
    github.requests.length = 0;
    const start = Date.now();
    const { stdout, stderr } = await vetboard(...words);
    expect([stdout, github.requests.length]).toEqual([expect.stringContaining(counts), requests]);
    await annotate(
      `${words[0]}: ${requests} requests, ${Date.now() - start} ms, ${/peak kB \d+/.exec(stderr)}`,
    );
  }
  expect(await db().vote.count()).toBe(3 * Math.floor(ISSUES / 3));
});
