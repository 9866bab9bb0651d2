import { expect, test } from "vitest";
import { withLease } from "@/lib/db/engine/leases";
import { findFinding } from "@/lib/db/findings/findings";
import { changeRules } from "@/lib/projects/change-project";
import { RECOMPUTE } from "@/lib/projects/consensus/recompute";
import { changeMember } from "@/lib/projects/members";
import { runUpkeep, runUpkeepIfDue } from "@/lib/projects/upkeep";
import { drawAudit } from "@/lib/report/draw-audit";
import { castVote } from "@/lib/review/cast-vote";
import { PREPARE } from "@/lib/review/prepare-findings";
import { ruleOnFinding } from "@/lib/review/rule-on-finding";
import { makeBig } from "@/test/big-project";
import { restIssue, restIssues } from "@/test/issues";
import { forgetJobs, waitingJobs } from "@/test/jobs";
import { importInto, makeProject } from "@/test/site";
import { enqueueDueWork } from "./due-work";

/** What is queued again after every job was lost. */
async function foundFromData() {
  await forgetJobs();
  await enqueueDueWork();
  return { recompute: await waitingJobs("recompute"), prepare: await waitingJobs("prepare") };
}

async function makeCurrentProject(options) {
  const scene = await makeProject(options);
  const voter = await scene.member("voter");
  for (const upkeep of [RECOMPUTE, PREPARE]) await runUpkeep(upkeep, scene.project.id);
  expect(await foundFromData()).toEqual({ recompute: 0, prepare: 0 });
  return { ...scene, voter };
}

test("statuses follow the exclusion of a colluder from a big project, even if the job was lost", async () => {
  const { slug, project, ids, owner, member } = await makeProject();
  await changeRules(owner, slug, { threshold: "0.9", agreeingVotes: "2" });
  const colluders = [await member("colluder-1"), await member("colluder-2"), await member("silent")].slice(
    0,
    2,
  );
  for (const colluder of colluders) await castVote(colluder, ids[0], { verdict: "bug" });
  await makeBig(ids[1]);
  await runUpkeep(RECOMPUTE, project.id);
  const status = async () => (await findFinding(ids[0])).status;

  await changeMember(owner, slug, {
    reviewerId: colluders[0].reviewer.id,
    role: "reviewer",
    isExcluded: "true",
  });
  expect([await foundFromData(), await status()]).toMatchObject([{ recompute: 1 }, "crowd"]);
  await runUpkeepIfDue(RECOMPUTE, project.id);
  expect([await foundFromData(), await status()]).toMatchObject([{ recompute: 0 }, "open"]);
});

const CHANGES = {
  "a vote": ({ voter, ids }) => castVote(voter, ids[0], { verdict: "bug" }),
  "a ruling": ({ owner, ids }) => ruleOnFinding(owner, ids[0], { verdict: "bug" }),
  "a new member": ({ member }) => member("newcomer"),
  "a larger audit": ({ owner, slug }) => drawAudit(owner, slug, { size: 1 }),
};

test.each(Object.keys(CHANGES))("after %s the consensus is due", async (what) => {
  await CHANGES[what](await makeCurrentProject({ issues: restIssues(31) }));
  expect(await foundFromData()).toEqual({ recompute: 1, prepare: 0 });
});

test("edited code is due to be prepared", async () => {
  const { slug } = await makeCurrentProject();
  await importInto(slug, [
    restIssue(1, { finding: { code: "for _, crate := range crates {\n\tweigh(&crate)\n}\n" } }),
  ]);
  expect(await foundFromData()).toMatchObject({ prepare: 1 });
});

test("work that was cut short is due again, but not while it runs", async () => {
  const { project } = await makeCurrentProject();
  const failing = { ...RECOMPUTE, work: () => Promise.reject(new Error("Killed")) };
  await expect(runUpkeep(failing, project.id)).rejects.toThrow("Killed");
  expect(await withLease(`recompute:${project.id}`, foundFromData)).toMatchObject({ recompute: 0 });
  expect(await foundFromData()).toMatchObject({ recompute: 1 });
});
