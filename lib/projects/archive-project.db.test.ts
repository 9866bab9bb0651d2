import { expect, test } from "vitest";
import { db } from "@/lib/db/engine/client";
import { underLeases, withLease } from "@/lib/db/engine/leases";
import { runsLease } from "@/lib/db/runs/lease";
import { expireBranches } from "@/lib/ingest/runs/expire-branches";
import { castVote } from "@/lib/review/cast-vote";
import { revealFinding } from "@/lib/review/reveal-finding";
import { ruleOnFinding } from "@/lib/review/rule-on-finding";
import { viewFinding } from "@/lib/review/view-finding";
import { writeLabels } from "@/lib/sync/labels/write-labels";
import { refreshFinding } from "@/lib/sync/refresh-finding";
import { enqueueDueSync } from "@/lib/sync/scheduled-work";
import { github, HOURS, pass, signIn, whileAnswering } from "@/test/github";
import { restIssues } from "@/test/issues";
import { forgetJobs, waitingJobs } from "@/test/jobs";
import { importLog } from "@/test/runs";
import { at, sarifResult } from "@/test/sarif";
import { importInto, makeProject } from "@/test/site";
import { addIssues, makeTracker, operations, push, vote } from "@/test/tracker";
import { archiveProject, unarchiveProject } from "./archive-project";
import { changeRules } from "./change-project";
import { createInvitation } from "./invitations";
import { renameProject } from "./rename-project";

test("an archived project can be read and not changed, until a maintainer unarchives it", async () => {
  const { slug, ids, owner, member } = await makeProject();
  const [maintainer, voter] = [await member("maintainer", "maintainer"), await member("voter")];
  await createInvitation(owner, slug, { role: "reviewer" });
  for (const caller of [maintainer, owner]) await archiveProject(caller, slug);
  expect(await db().invitation.count()).toBe(0);

  const changes = [
    () => castVote(voter, ids[0], { verdict: "bug" }),
    () => ruleOnFinding(owner, ids[0], { verdict: "bug" }),
    () => importInto(slug, restIssues(4)),
    () => changeRules(owner, slug, { threshold: "0.8" }),
    () => createInvitation(owner, slug, { role: "reviewer" }),
    () => renameProject(owner, slug, { name: "yard" }),
  ];
  for (const change of changes)
    await expect(change()).rejects.toMatchObject({ code: "archived", status: 409 });
  await revealFinding(voter, ids[1]);
  expect((await viewFinding(voter, ids[1])).results).not.toBeNull();

  await unarchiveProject(maintainer, slug);
  for (const change of changes) await change();
  const logged = await db().change.findMany({ where: { setting: "isArchived" }, orderBy: { id: "asc" } });
  expect(logged.map(({ after }) => after)).toEqual(["true", "false"]);
});

test("GitHub hears nothing of an archived project, and what waited goes on afterwards", async () => {
  const { slug, id, owner, projectId, sweep, allowWrites } = await makeTracker();
  await allowWrites();
  await vote(await signIn("ada"), id, "bug");
  await archiveProject(owner, slug);
  await forgetJobs();
  github.requests.length = 0;
  pass(HOURS);

  await enqueueDueSync();
  for (const job of [push, sweep, () => writeLabels(projectId), () => refreshFinding(id)]) await job();
  expect(operations()).toEqual([]);
  for (const name of ["push", "sweep", "labels"]) expect(await waitingJobs(name)).toBe(0);

  await unarchiveProject(owner, slug);
  await push();
  expect([await waitingJobs("sweep"), await db().vote.count({ where: { isUnpushed: true } })]).toEqual([
    1, 0,
  ]);
});

test("a sweep that is under way stores nothing more", async () => {
  const { slug, owner, repository, sweep } = await makeTracker();
  await sweep();
  addIssues(repository, 1);
  whileAnswering(operations().at(-1), () => underLeases([], () => archiveProject(owner, slug)));
  await expect(sweep()).rejects.toMatchObject({ code: "archived" });
  expect(await db().finding.count()).toBe(2);
});

test("a run that is being stored must end first, and idle branches are then kept", async () => {
  const { slug, owner, project } = await makeProject();
  await importLog([sarifResult()], { branch: "main" });
  await importLog([sarifResult({ locations: [at("new.py", 1)] })], { branch: "topic" });
  await withLease(runsLease(project.id), () => expect(archiveProject(owner, slug)).rejects.toThrow("busy"));
  await archiveProject(owner, slug);
  await db().run.updateMany({ data: { createdAt: new Date(0) } });
  await expireBranches();
  expect(await db().run.count()).toBe(2);
});
