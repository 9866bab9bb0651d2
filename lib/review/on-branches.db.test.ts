import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { projectProgress } from "@/lib/db/findings/progress";
import { exportFindings } from "@/lib/report/export-findings";
import { viewReport } from "@/lib/report/view-report";
import { analyzeJobs, findingWith, JOBS } from "@/test/shell-calls";
import { makeProject } from "@/test/site";
import { castVote } from "./cast-vote";
import { getFinding, listFindings } from "./list-findings";
import { nextToReview } from "./next-finding";
import { readFile } from "./source/read-file";
import { showContext } from "./source/show-context";
import { viewFinding } from "./view-finding";

const PURGE = { purge: '"rm -r " + purge_path' };

/** The branch renames the file, moves the backup down, fixes the restore and adds a purge. */
async function withBranch() {
  await analyzeJobs(JOBS);
  const header = "import os\nimport sys\n";
  await analyzeJobs(
    { backup: JOBS.backup, ...PURGE },
    { branch: "tidy", commit: "b", path: "tasks.py", header },
  );
  return ownerCaller();
}

async function places(caller, query) {
  const { items, total } = await listFindings(caller, "depot", { sort: "path", ...query });
  expect(total).toBe(items.length);
  return items.map(({ path, flaggedLine }) => `${path}:${flaggedLine}`);
}

test("a list is about one branch, and shows that branch's places", async () => {
  const owner = await withBranch();
  const onMain = ["jobs.py:4", "jobs.py:10"];
  expect(await places(owner, {})).toEqual(onMain);
  expect(await places(owner, { branch: "main" })).toEqual(onMain);
  expect(await places(owner, { branch: "*" })).toEqual([...onMain, "tasks.py:11"]);
  expect(await places(owner, { branch: "absent" })).toEqual([]);
  expect(await places(owner, { branch: "tidy", reported: "true" })).toEqual(["tasks.py:5", "tasks.py:11"]);
  expect(await places(owner, { branch: "tidy", q: "tasks.py" })).toHaveLength(2);
  expect(await places(owner, { branch: "tidy", new: "true" })).toEqual(["tasks.py:11"]);
  expect(await places(owner, { branch: "tidy", fixed: "true" })).toEqual(["jobs.py:10"]);
  expect(await places(owner, { fixed: "true" })).toEqual([]);

  const first = await listFindings(owner, "depot", { branch: "tidy", sort: "path", limit: 2 });
  expect(await places(owner, { branch: "tidy" })).toHaveLength(3);
  const rest = await listFindings(owner, "depot", { branch: "tidy", sort: "path", cursor: first.nextCursor });
  expect(rest.items.map(({ flaggedLine }) => flaggedLine)).toEqual([11]);
  expect(first.items[0]).toMatchObject({
    branch: "tidy",
    category: "python",
    firstSeenCommit: "a".repeat(40),
    fixedAt: expect.stringMatching(/Z$/),
    fixedCommit: "b".repeat(40),
  });
});

test("another branch's findings are in no figure of the default branch", async () => {
  const owner = await withBranch();
  const { scope, audit } = await viewReport(owner, "depot");
  expect([scope.findings.count, scope.leftOut.count, audit.drawn.count]).toEqual([2, 0, 2]);
  expect(await projectProgress((await findingWith("tar c")).projectId)).toMatchObject({ findings: 2 });
});

test("a branch's queue shows its code, and a vote there counts on the default branch", async () => {
  const owner = await withBranch();
  const { id } = await findingWith("tar c");
  const purge = await findingWith("rm -r");
  const view = await nextToReview(owner, "depot", { branch: "tidy", except: purge.id });
  expect(view).toMatchObject({ id, path: "tasks.py", flaggedLine: 5, branch: "tidy" });
  await showContext(owner, id, { branch: "tidy", codeVersion: view.codeVersion, extent: "file", line: 5 });
  expect(await readFile(owner, id, { branch: "tidy" })).toContain("import sys");
  expect(await readFile(owner, id, {})).not.toContain("import sys");

  await castVote(owner, id, { verdict: "bug", revision: view.revision });
  expect(await getFinding(owner, id)).toMatchObject({ path: "jobs.py", consensus: { verdict: "bug" } });
  expect((await nextToReview(owner, "depot", { branch: "tidy" })).id).toBe(purge.id);
  expect(await nextToReview(owner, "depot", { except: (await findingWith("tar x")).id })).toBeNull();
});

test("a branch's list is as blind as any other", async () => {
  const { member } = await makeProject();
  const owner = await withBranch();
  await castVote(owner, (await findingWith("tar c")).id, { verdict: "bug" });
  const voter = await member("voter");
  const { items, counts } = await listFindings(voter, "depot", { branch: "tidy" });
  expect(items.map(({ consensus }) => consensus)).toEqual([null, null, null]);
  expect(counts.verdict).toEqual([]);
  expect(await places(voter, { branch: "tidy", verdict: "bug" })).toEqual([]);
  expect(await places(owner, { branch: "tidy", verdict: "bug" })).toEqual(["tasks.py:5"]);
});

test("a verdict on newer code does not reach a branch that still has the older", async () => {
  const owner = await withBranch();
  const { id } = await findingWith("tar c");
  await analyzeJobs({ ...JOBS, backup: '"tar c " + quote(backup_path)' }, { commit: "c" });
  await castVote(owner, id, { verdict: "mitigated" });
  expect((await getFinding(owner, id)).snippet).toContain("quote(");
  expect(await getFinding(owner, id, { branch: "tidy" })).toMatchObject({
    votes: [],
    consensus: { verdict: null },
  });
  expect(await viewFinding(owner, id, { branch: "tidy" })).toMatchObject({
    hasOlderCode: true,
    results: { votes: [] },
  });

  const file = await exportFindings(owner, "depot", { format: "code-scanning", branch: "tidy" });
  const [run] = JSON.parse(await text(file.text)).runs;
  expect(run).toMatchObject({ tool: { driver: { version: "2.1" } }, automationDetails: { id: "python/" } });
  expect(run.results).toHaveLength(2);
  expect(run.results[0]).toMatchObject({
    locations: [{ physicalLocation: { artifactLocation: { uri: "tasks.py" }, region: { startLine: 5 } } }],
    partialFingerprints: { primaryLocationLineHash: expect.stringMatching(/:4$/) },
    suppressions: [],
  });
});
