import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { withLease } from "@/lib/db/engine/leases";
import { runsLease } from "@/lib/db/runs/lease";
import { RUN_CHANGES } from "@/lib/finding/filters";
import { runsPage } from "@/lib/finding/run-record";
import { listFindings } from "@/lib/review/list-findings";
import { analyzeJobs, JOBS } from "@/test/shell-calls";
import { makeProject, STRANGER } from "@/test/site";
import { listBranches, listRuns } from "./list-runs";

test("runs come newest first, and each count is that of its list", async () => {
  await analyzeJobs(JOBS);
  await analyzeJobs({ backup: JOBS.backup }, { commit: "b" });
  await analyzeJobs({ ...JOBS, purge: '"rm -r " + purge_path' }, { commit: "c", branch: "tidy" });
  const owner = await ownerCaller();
  const { items } = runsPage.parse(await listRuns(owner, "depot", {}));
  expect(items).toMatchObject([
    { branch: "tidy", isOnDefaultBranch: false, counts: { reported: 3, new: 1, returned: 1 } },
    { branch: "main", isOnDefaultBranch: true, commit: "b".repeat(40), counts: { reported: 1, fixed: 1 } },
    {
      tool: "Linter",
      toolVersion: "2.1",
      sender: owner.reviewer.name,
      state: "finished",
      counts: { new: 2 },
    },
  ]);
  for (const { id: run, counts } of items) {
    expect((await listFindings(owner, "depot", { run })).total).toBe(counts.reported);
    for (const change of RUN_CHANGES)
      expect((await listFindings(owner, "depot", { run, change })).total).toBe(counts[change]);
  }

  const first = await listRuns(owner, "depot", { limit: 2 });
  expect(await listRuns(owner, "depot", { cursor: first.nextCursor })).toEqual({
    items: items.slice(2),
    nextCursor: null,
  });
  expect((await listRuns(owner, "depot", { branch: "tidy" })).items).toEqual(items.slice(0, 1));
  expect(await listBranches(owner, "depot")).toEqual([
    { repository: "example/depot", defaultName: "main", names: ["tidy", "main"] },
  ]);

  await makeProject({ slug: "other" });
  expect((await listFindings(owner, "other", { run: items[0].id })).total).toBe(0);
});

test("an unfinished run is running only while an import is, and a stranger is not told its sender", async () => {
  const { project } = await makeProject({ isPublic: true });
  await analyzeJobs(JOBS, { confirmsPublic: true });
  await analyzeJobs(JOBS, { confirmsPublic: true });
  await db().run.updateMany({ data: { finishedAt: null } });
  const runs = async () => (await listRuns(STRANGER, "depot", {})).items;
  expect(await withLease(runsLease(project.id), runs)).toMatchObject([
    { state: "running" },
    { state: "cut-short" },
  ]);
  expect(await runs()).toMatchObject(Array(2).fill({ state: "cut-short", sender: null }));
});
