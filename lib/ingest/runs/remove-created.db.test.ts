import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { withLease } from "@/lib/db/engine/leases";
import { runsLease } from "@/lib/db/runs/lease";
import { castVote, withdrawVote } from "@/lib/review/cast-vote";
import { listFindings } from "@/lib/review/list-findings";
import { ruleOnFinding } from "@/lib/review/rule-on-finding";
import { analyzeJobs, findingWith, JOBS } from "@/test/shell-calls";
import { findingsOf, makeProject } from "@/test/site";
import { listRuns } from "./list-runs";
import { previewRemoval, removeCreated } from "./remove-created";

const OTHERS = { mail: '"mail " + mail_path', page: '"less " + page_path', wipe: '"shred " + wipe_path' };

const latestRun = async () => (await listRuns(await ownerCaller(), "depot", {})).items[0].id;

test("what the run created goes, apart from what anyone has judged, even after the preview", async () => {
  await analyzeJobs(JOBS);
  await analyzeJobs({ ...JOBS, ...OTHERS });
  const [owner, run] = [await ownerCaller(), await latestRun()];
  await ruleOnFinding(owner, (await findingWith("mail ")).id, { verdict: "bug" });
  expect(await previewRemoval(owner, "depot", { run })).toMatchObject({ kept: 1, once: 2, repeated: 0 });
  const { id } = await findingWith("less ");
  await castVote(owner, id, { verdict: "bug" });
  await withdrawVote(owner, id);
  expect((await listFindings(owner, "depot", {})).total).toBe(5);

  expect(await removeCreated(owner, "depot", { run })).toBe(1);
  expect(await findingWith("shred ")).toBeUndefined();
  expect((await listFindings(owner, "depot", {})).total).toBe(4);
  expect(await removeCreated(owner, "depot", { run })).toBe(0);
  expect(await db().change.findMany({ where: { setting: "removedFindings" } })).toMatchObject([
    { after: `1 of run ${run}` },
  ]);
});

test("what later runs report goes only when asked, and then so do the emptied runs and their source", async () => {
  await analyzeJobs(OTHERS);
  const [owner, run] = [await ownerCaller(), await latestRun()];
  await analyzeJobs(OTHERS, { branch: "tidy" });
  expect(await previewRemoval(owner, "depot", { run: await latestRun() })).toMatchObject({
    once: 0,
    repeated: 0,
  });
  expect(await removeCreated(owner, "depot", { run })).toBe(0);
  expect(await removeCreated(owner, "depot", { run, includesRepeated: "true" })).toBe(3);
  expect([await db().finding.count(), await db().run.count(), await db().sourceText.count()]).toEqual([
    0, 0, 0,
  ]);
  expect(await analyzeJobs(JOBS)).toMatchObject({ created: 2 });
});

test("a merge creates nothing, so a branch's findings are not its to remove", async () => {
  await analyzeJobs(JOBS);
  await analyzeJobs({ ...JOBS, ...OTHERS }, { branch: "tidy" });
  await analyzeJobs({ ...JOBS, ...OTHERS });
  expect(await removeCreated(await ownerCaller(), "depot", { run: await latestRun() })).toBe(0);
});

test("it is refused for another project's run, and during an import", async () => {
  await analyzeJobs(JOBS);
  const { owner } = await makeProject({ slug: "other" });
  const run = await latestRun();
  await expect(removeCreated(owner, "other", { run })).rejects.toMatchObject({ code: "not_found" });
  const [{ projectId }] = await findingsOf("depot");
  await expect(
    withLease(runsLease(projectId), () => removeCreated(owner, "depot", { run })),
  ).rejects.toMatchObject({ code: "conflict" });
  expect(await findingsOf("depot")).toHaveLength(2);
});
