import { expect, test } from "vitest";
import { findProject } from "@/lib/db/projects/projects";
import { github, signIn } from "@/test/github";
import { issueBody, loopOf, restIssue, TRACKER } from "@/test/issues";
import { findingsOf, importInto } from "@/test/site";
import { addIssues, BUG, MITIGATED, makeTracker, vote, votesOn } from "@/test/tracker";
import { importTracker } from "./import-tracker";
import { syncProject } from "./sync-project";
import { untieTracker } from "./untie-tracker";

const RENAMED = "example/renamed";

/** The tracker has moved, and another repository, with an issue of its own, has taken its name. */
async function makeScene() {
  const scene = await makeTracker({ prepare: ([issue]) => issue.react("voter", BUG) });
  scene.repository.rename(RENAMED);
  addIssues(github.addRepository(TRACKER), 1, { body: issueBody({ code: loopOf(77) }) });
  const importFrom = (source, slug) => importTracker(scene.owner, { source, slug, confirmsPublic: true });
  return { ...scene, importFrom };
}

test.each([RENAMED, `${RENAMED}/issues/1`])(
  "importing %s moves the tie to the tracker's new name, and sync goes on",
  async (source) => {
    const { id, ids, issue, owner, slug, sweep, importFrom } = await makeScene();
    await vote(await signIn("other"), id, "mitigated");
    await expect(sweep()).rejects.toThrow(/import it under its new name/);

    expect(await importFrom(source)).toBe(slug);
    expect(await syncProject(owner, slug)).toEqual([]);
    expect(await findingsOf(slug)).toMatchObject(
      ids.map((each, n) => ({
        id: each,
        tracker: RENAMED,
        sourceKey: `issue:${RENAMED}#${n + 1}`,
        revision: 1,
      })),
    );
    expect(await votesOn(id)).toEqual({ voter: "bug", other: "mitigated" });
    expect(issue.reactionsOf("other")).toEqual([MITIGATED]);
  },
);

test("an issue that a file brought in under the new name does not get two findings", async () => {
  const { ids, slug, importFrom } = await makeScene();
  const exported = { ...restIssue(1), html_url: `https://github.com/${RENAMED}/issues/1` };
  await importInto(slug, [exported], { isPublic: true });
  await importFrom(RENAMED);
  const findings = await findingsOf(slug);
  expect(findings).toHaveLength(3);
  expect(findings.filter(({ tracker }) => tracker === RENAMED).map(({ id }) => id)).toEqual(ids);
});

test("the repository that took the name needs a project of its own, which unties the old one", async () => {
  const { id, slug, project, finding, importFrom } = await makeScene();
  for (const target of [undefined, slug])
    await expect(importFrom(TRACKER, target)).rejects.toThrow(/into a new project/);
  await importFrom(`${TRACKER}/issues/1`, "second");
  expect((await project()).tracker).toMatchObject({ name: TRACKER });

  await importFrom(TRACKER, "second");
  expect((await findProject({ slug: "second" })).tracker).toMatchObject({ name: TRACKER });
  expect((await project()).tracker).toBeNull();
  expect(await finding()).toMatchObject({ tracker: null, issueState: "gone", snippet: loopOf(1) });
  expect(await votesOn(id)).toEqual({ voter: "bug" });
});

test("an untied project finds its issues again when it is tied to its old tracker", async () => {
  const { id, ids, slug, importFrom } = await makeScene();
  await importFrom(TRACKER, "second");
  await importFrom(RENAMED, slug);
  expect(await findingsOf(slug)).toMatchObject(
    ids.map((each) => ({ id: each, tracker: RENAMED, issueState: "open" })),
  );
  expect(await votesOn(id)).toEqual({ voter: "bug" });
});

test("the owner unties a tracker, which writes nothing, and can tie it again", async () => {
  const { id, ids, owner, slug, project } = await makeTracker({
    prepare: ([issue]) => issue.react("voter", BUG),
  });
  await untieTracker(owner, slug, {});
  expect([(await project()).tracker, await votesOn(id)]).toEqual([null, { voter: "bug" }]);
  await importTracker(owner, { source: TRACKER, confirmsPublic: true });
  expect((await findingsOf(slug)).map((finding) => finding.id)).toEqual(ids);
  expect([(await project()).tracker.name, github.writes]).toEqual([TRACKER, []]);
});

test("untying can remove the tracker's findings, except those that were voted on here", async () => {
  const { ids, owner, slug } = await makeTracker({
    count: 3,
    prepare: ([issue]) => issue.react("voter", BUG),
  });
  await vote(owner, ids[1], "bug");
  await untieTracker(owner, slug, { removesFindings: "true" });
  expect((await findingsOf(slug)).map((finding) => finding.id)).toEqual([ids[1]]);
});
