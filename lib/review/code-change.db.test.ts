import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { restIssue } from "@/test/issues";
import { analyzeJobs, findingWith, JOBS } from "@/test/shell-calls";
import { importInto, makeProject } from "@/test/site";
import { castVote } from "./cast-vote";
import { browseFindings } from "./list-findings";
import { nextToReview } from "./next-finding";
import { skipFinding } from "./skip-finding";
import { viewFinding } from "./view-finding";

const changed = ({ own }) =>
  own.change.lines
    .filter(({ change }) => change !== "same")
    .map(({ change, text }) => `${change} ${text.trim()}`);

test("an unconfirmed vote comes first in its voter's queue, with all that has changed since", async () => {
  await analyzeJobs(JOBS);
  const owner = await ownerCaller();
  const { id } = await findingWith("tar x");
  await skipFinding(owner, id, {});
  await castVote(owner, id, { verdict: "bug" });
  await analyzeJobs({ ...JOBS, restore: '"tar xf " + restore_path' }, { commit: "b" });
  await analyzeJobs({ ...JOBS, restore: '"tar xzf " + restore_path' }, { commit: "c" });

  const view = await nextToReview(owner, "depot", {});
  expect(view).toMatchObject({
    id,
    own: { isStale: true, change: { place: "jobs.py:10", commit: "a".repeat(40) } },
  });
  expect(changed(view)).toEqual([
    'removed os.system("tar x " + restore_path)',
    'added os.system("tar xzf " + restore_path)',
  ]);

  expect((await browseFindings(owner, "depot", {})).items.map(({ isOwnStale }) => isOwnStale)).toEqual([
    false,
    true,
  ]);

  await skipFinding(owner, id, {});
  expect((await nextToReview(owner, "depot", {})).id).not.toBe(id);
  await castVote(owner, id, { verdict: "bug", revision: view.revision });
  expect(await viewFinding(owner, id)).toMatchObject({
    own: { change: null },
    consensus: { verdict: "bug" },
  });
  expect((await nextToReview(owner, "depot", {})).id).not.toBe(id);
});

test("an edited issue shows what changed too", async () => {
  const loop = (call) => ({ finding: { code: `for _, crate := range crates {\n\t${call}(&crate)\n}\n` } });
  const { owner, ids } = await makeProject({ issues: [restIssue(1, loop("keep"))] });
  await castVote(owner, ids[0], { verdict: "bug" });
  await importInto("depot", [restIssue(1, loop("read"))]);
  expect(changed(await viewFinding(owner, ids[0]))).toEqual(["removed keep(&crate)", "added read(&crate)"]);
});
