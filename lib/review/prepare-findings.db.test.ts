import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { db } from "@/lib/db/engine/client";
import { connection } from "@/lib/db/engine/connection";
import { underLeases, withLease } from "@/lib/db/engine/leases";
import { jsonLines, restIssue, restIssues } from "@/test/issues";
import { importInto, makeProject } from "@/test/site";
import { listFindings } from "./list-findings";
import { prepareFindings } from "./prepare-findings";
import { viewFinding } from "./view-finding";

const takeJobs = async () =>
  (await connection().boss.fetch("prepare", { batchSize: 9 })).map((job) => job.data);
const VERSIONS = 'SELECT xmin::text FROM "Analysis" UNION ALL SELECT xmin::text FROM "Highlight" ORDER BY 1';
const storedVersions = async () => (await connection().pool.query(VERSIONS)).rows;

test("an import queues the job only when it changed something", async () => {
  const { project } = await makeProject();
  expect(await takeJobs()).toEqual([{ subject: project.id }]);
  await importInto("depot", jsonLines(restIssues(3)));
  expect(await takeJobs()).toEqual([]);
});

test("once prepared, every reading can be filtered by, and a view or a second run makes nothing", async () => {
  const { project, owner, ids } = await makeProject();
  await prepareFindings(project.id);
  expect((await listFindings(owner, "depot", { reading: "bug", results: "all" })).total).toBe(3);

  const stored = await storedVersions();
  for (const id of ids) await viewFinding(owner, id);
  await prepareFindings(project.id);
  expect(await storedVersions()).toEqual(stored);
});

test("a finding whose code has changed is prepared again", async () => {
  const { project, ids } = await makeProject();
  await prepareFindings(project.id);
  const code = "for _, crate := range crates {\n\tweigh(crate)\n}\n";
  await importInto("depot", jsonLines([restIssue(1, { finding: { code } })]));
  await prepareFindings(project.id);
  const { data } = await db().analysis.findUniqueOrThrow({ where: { findingId: ids[0] } });
  expect(JSON.parse(data).code).toBe(code);
});

test.each(["recompute", "snapshot"])(
  "it gives way to the project's %s, and goes on afterwards",
  async (work) => {
    const { project, ids } = await makeProject();
    const { preparing } = await withLease(`${work}:${project.id}`, async () => {
      const preparing = underLeases([], () => prepareFindings(project.id));
      await sleep(500);
      expect(await db().analysis.count()).toBe(0);
      return { preparing };
    });
    await preparing;
    expect(await db().analysis.count()).toBe(ids.length);
  },
);
