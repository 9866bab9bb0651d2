import { expect, test } from "vitest";
import { requireAccess } from "@/lib/accounts/access";
import { createCiToken } from "@/lib/accounts/api-tokens";
import { db } from "@/lib/db/engine/client";
import { underLeases, withLease } from "@/lib/db/engine/leases";
import { startUpload } from "@/lib/ingest/uploads/import-upload";
import { viewLatestUpload, viewUpload } from "@/lib/ingest/uploads/view-upload";
import { importTracker } from "@/lib/sync/import-tracker";
import { fileOf, jsonLines, restIssues, TRACKER } from "@/test/issues";
import { findingsOf, importInto, makeProject, STRANGER } from "@/test/site";
import { makeTracker } from "@/test/tracker";
import { renameProject } from "./rename-project";

const slugs = async () => (await db().project.findMany({ orderBy: { id: "asc" } })).map(({ slug }) => slug);

test("an old name leads to the project for those who may read it, and never makes another", async () => {
  const { owner, member } = await makeProject();
  const maintainer = await member("maintainer", "maintainer");
  await expect(renameProject(maintainer, "depot", { name: "yard" })).rejects.toThrow("Only the site's owner");
  await renameProject(owner, "depot", { name: " yard " });

  expect((await requireAccess(maintainer, "depot", "maintainer")).project.slug).toBe("yard");
  await expect(requireAccess(STRANGER, "depot", "reader")).rejects.toThrow(
    "This is private, or does not exist.",
  );
  await importInto("depot", restIssues(4));
  await createCiToken(owner, "job", "depot");
  expect([await slugs(), (await findingsOf("yard")).length]).toEqual([["yard"], 4]);
  expect(await db().change.findMany({ where: { setting: "slug" } })).toMatchObject([
    { before: "depot", after: "yard", actorId: owner.reviewer.id },
  ]);
});

test("only its own project can take an old name back", async () => {
  const { owner } = await makeProject();
  await makeProject({ slug: "other" });
  await renameProject(owner, "depot", { name: "yard" });
  for (const name of ["depot", "yard"])
    await expect(renameProject(owner, "other", { name })).rejects.toThrow("Choose another.");
  await expect(renameProject(owner, "other", { name: "a/b" })).rejects.toThrow("A project's name has");
  for (const name of ["depot", "depot"]) await renameProject(owner, "yard", { name });
  expect(await slugs()).toEqual(["depot", "other"]);
  expect(await db().formerName.findMany()).toMatchObject([{ slug: "yard" }]);
});

test("an upload that is under way is found under either name", async () => {
  const { owner } = await makeProject();
  const send = (take) => take(fileOf(jsonLines(restIssues(5))));
  const { id } = await withLease("uploads:depot", async () => {
    const status = await underLeases([], () => startUpload(owner, "depot", {}, send));
    await renameProject(owner, "depot", { name: "yard" });
    return status;
  });
  await expect
    .poll(async () => (await viewUpload(owner, "depot", id)).state, { timeout: 20_000 })
    .toBe("done");
  expect(await viewLatestUpload(owner, "yard")).toMatchObject({
    id,
    project: "yard",
    summary: { created: 2 },
  });
  expect(await slugs()).toEqual(["yard"]);
});

test("a tracker finds its renamed project, with the old name or none", async () => {
  const { owner, slug } = await makeTracker();
  await renameProject(owner, slug, { name: "yard" });
  for (const given of [slug, undefined])
    expect(await importTracker(owner, { source: TRACKER, slug: given, confirmsPublic: true })).toBe("yard");
  expect(await slugs()).toEqual(["yard"]);
});
