import { expect, test } from "vitest";
import { createCiToken } from "@/lib/accounts/api-tokens";
import { db, LeaseLostError } from "@/lib/db/engine/client";
import { connection } from "@/lib/db/engine/connection";
import { underLeases, withLease } from "@/lib/db/engine/leases";
import { updateProject } from "@/lib/db/projects/projects";
import { runsLease } from "@/lib/db/runs/lease";
import { importUpload, startUpload } from "@/lib/ingest/uploads/import-upload";
import { stopUploads } from "@/lib/ingest/uploads/run-upload";
import { publishReport } from "@/lib/report/publish-report";
import { castVote } from "@/lib/review/cast-vote";
import { writeLabels } from "@/lib/sync/labels/write-labels";
import { github, signIn } from "@/test/github";
import { fileOf, jsonLines, restIssues } from "@/test/issues";
import { analyze, script } from "@/test/runs";
import { makeProject } from "@/test/site";
import { makeTracker, operations, push, vote } from "@/test/tracker";
import { deleteWholeProject, previewDeletion } from "./delete-project";
import { renameProject } from "./rename-project";

async function countRows() {
  const { pool } = connection();
  const { rows } = await pool.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  const counts = { jobs: (await pool.query("SELECT FROM pgboss.job")).rowCount };
  for (const { tablename } of rows)
    counts[tablename] = (await pool.query(`SELECT FROM "${tablename}"`)).rowCount;
  return counts;
}

test("deleting says what goes, needs the name, and leaves no row of the project", async () => {
  const { owner } = await makeProject({ slug: "other" });
  await createCiToken(owner, "job", "other");
  const before = await countRows();

  const { ids } = await makeProject({ issues: restIssues(600) });
  await analyze({ "hosts.py": script("ping") });
  await importUpload(owner, "depot", {}, fileOf(jsonLines(restIssues(1))));
  await castVote(owner, ids[0], { verdict: "bug" });
  await publishReport(owner, "depot", { confirmPublic: "true" });
  await createCiToken(owner, "job", "depot");
  await renameProject(owner, "depot", { name: "yard" });
  expect(await previewDeletion(owner, "yard")).toMatchObject({
    formerNames: ["depot"],
    counts: { findings: 601, votes: 1, runs: 1, members: 1, publications: 1, tokens: 1 },
  });

  for (const input of [{}, { name: "depot" }, { name: "Yard" }])
    await expect(deleteWholeProject(owner, "yard", input)).rejects.toThrow("Nothing was deleted.");
  await deleteWholeProject(owner, "yard", { name: "yard" });
  // Colours belong to the code, whichever project has it.
  expect(await countRows()).toEqual({ ...before, Highlight: expect.any(Number) });
});

test("deleting waits for a run, stops a job, and is not undone by an upload that was on its way", async () => {
  const { slug, owner, project } = await makeProject();
  const remove = () => underLeases([], () => deleteWholeProject(owner, slug, { name: slug }));
  await withLease(runsLease(project.id), () => expect(remove()).rejects.toThrow("busy"));

  const send = (take) => take(fileOf(jsonLines(restIssues(5))));
  const job = () =>
    withLease(`recompute:${project.id}`, async () => {
      await remove();
      await updateProject(project.id, { description: "Too late" });
    });
  await withLease("uploads:depot", async () => {
    await underLeases([], () => startUpload(owner, slug, {}, send));
    const arriving = startUpload(owner, slug, {}, async (take) => {
      await expect(job()).rejects.toThrow(LeaseLostError);
      await send(take);
    });
    await expect(arriving).rejects.toThrow("has been deleted");
  });
  await stopUploads(10_000);
  expect([await db().project.count(), await db().import.count()]).toEqual([0, 0]);
});

test("deleting writes nothing to GitHub, not even what was waiting", async () => {
  const { slug, id, owner, projectId, allowWrites } = await makeTracker();
  await allowWrites();
  await vote(await signIn("ada"), id, "bug");
  github.requests.length = 0;
  await deleteWholeProject(owner, slug, { name: slug });
  await push();
  await writeLabels(projectId);
  expect(operations()).toEqual([]);
});
