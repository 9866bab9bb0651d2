import { expect, test } from "vitest";
import { deleteAccount } from "@/lib/accounts/own-account";
import { findFinding } from "@/lib/db/findings/findings";
import { changeRules, changeVisibility } from "@/lib/projects/change-project";
import { changeMember } from "@/lib/projects/members";
import { castVote } from "@/lib/review/cast-vote";
import { makeBig } from "@/test/big-project";
import { forgetJobs, waitingJobs } from "@/test/jobs";
import { makeProject } from "@/test/site";
import { recomputeConsensus } from "./recompute";

/** A private project in which two members agree on a finding, short of the threshold. */
async function makeScene({ silentMember = false } = {}) {
  const { slug, project, ids, owner, member } = await makeProject();
  const voters = [await member("voter-1"), await member("voter-2")];
  const silent = silentMember && (await member("silent"));
  for (const voter of voters) await castVote(voter, ids[0], { verdict: "bug" });
  await forgetJobs();
  const status = async () => (await findFinding(ids[0])).status;
  return { slug, project, ids, owner, silent, reviewerId: voters[0].reviewer.id, status };
}

const CHANGES = [
  {
    what: "rules",
    change: ({ owner, slug }) => changeRules(owner, slug, { threshold: "0.9", agreeingVotes: "2" }),
    after: "crowd",
  },
  {
    what: "visibility",
    change: ({ owner, slug }) =>
      changeVisibility(owner, slug, { description: "", visibility: "public", confirmPublic: "true" }),
    after: "open",
  },
  {
    what: "role",
    change: ({ owner, slug, reviewerId }) => changeMember(owner, slug, { reviewerId, role: "expert" }),
    after: "expert",
  },
];

test.each(CHANGES)(
  "a small project's statuses follow a change of $what at once",
  async ({ change, after }) => {
    const scene = await makeScene();
    expect(await scene.status()).toBe("contested");
    await change(scene);
    expect([await scene.status(), await waitingJobs("recompute")]).toEqual([after, 0]);
  },
);

test.each(CHANGES)(
  "a big project's statuses follow a change of $what by a job",
  async ({ change, after }) => {
    const scene = await makeScene();
    await makeBig(scene.ids[1]);
    await change(scene);
    expect([await scene.status(), await waitingJobs("recompute")]).toEqual(["contested", 1]);
    await recomputeConsensus(scene.project.id);
    expect(await scene.status()).toBe(after);
  },
);

test("a finding stops waiting for a member who deletes their account", async () => {
  const { project, silent, status } = await makeScene({ silentMember: true });
  await deleteAccount(silent, { name: "silent" });
  expect([await status(), await waitingJobs("recompute")]).toEqual(["open", 1]);
  await recomputeConsensus(project.id);
  expect(await status()).toBe("contested");
});
