import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { importTracker, startTrackerImport } from "@/lib/sync/import-tracker";
import { sweepTracker } from "@/lib/sync/sweep-tracker";
import { github } from "@/test/github";
import { restIssue, restIssues, TRACKER } from "@/test/issues";
import { importRun, resultAt } from "@/test/runs";
import { importInto, makeProject } from "@/test/site";
import { addIssues } from "@/test/tracker";
import { acceptFindings } from "./issues/waiting-findings";

const logged = async (setting) =>
  (await db().change.findMany({ where: { setting }, include: { actor: true }, orderBy: { id: "asc" } })).map(
    ({ actor, after }) => `${actor?.name ?? "Vetboard"}: ${after}`,
  );

test("each import that changes something has a line, and so has each trusted author", async () => {
  const { slug, owner } = await makeProject();
  await importInto(slug, restIssues(3));
  await importInto(slug, [...restIssues(3), restIssue(4, { user: { login: "guest" } })]);
  await importRun([resultAt(10)]);
  await importRun([]);
  await acceptFindings(owner, slug, { author: "guest" });
  expect(await logged("import")).toEqual([
    "owner: 3 created",
    "owner: 1 created, 3 unchanged",
    "owner: 1 created",
    "owner: 1 no longer reported",
  ]);
  expect(await logged("trustedAuthors")).toEqual(["Vetboard: vetbot", "owner: vetbot,guest"]);
});

test("a tracker's import has a line, and a routine sweep has none", async () => {
  const repository = github.addRepository(TRACKER);
  const [owner, request] = [await ownerCaller(), { source: TRACKER, confirmsPublic: true }];
  await startTrackerImport(owner, request);
  const { id } = await db().project.findFirst();
  for (const bringIn of [
    () => sweepTracker(id),
    () => sweepTracker(id),
    () => importTracker(owner, request),
  ]) {
    addIssues(repository, 1);
    await bringIn();
  }
  expect(await logged("import")).toEqual(["Vetboard: 1 created", "owner: 1 created, 2 unchanged"]);
});
