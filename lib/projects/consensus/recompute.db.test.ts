import { expect, test, vi } from "vitest";
import { db } from "@/lib/db/engine/client";
import { setStanding } from "@/lib/db/projects/participants";
import { HEAVY_WORK } from "@/lib/projects/heavy-work";
import { runUpkeepIfDue } from "@/lib/projects/upkeep";
import { castVote } from "@/lib/review/cast-vote";
import { forgetJobs, waitingJobs } from "@/test/jobs";
import { makeProject } from "@/test/site";
import { RECOMPUTE } from "./recompute";

async function makeScene() {
  const { project, ids, member } = await makeProject();
  const voter = await member("voter");
  const work = vi.fn(RECOMPUTE.work);
  return {
    ids,
    vote: (id) => castVote(voter, id, { verdict: "bug" }),
    exclude: () => setStanding(project.id, voter.reviewer.id, { isExcluded: true }),
    /** Runs the job, and tells whether it did the work. */
    recomputes: async () => {
      work.mockClear();
      await runUpkeepIfDue({ ...RECOMPUTE, work }, project.id);
      return work.mock.calls.length === 1;
    },
  };
}

test("a burst of votes queues one job, which recomputes a small project whenever there is news", async () => {
  const { ids, vote, recomputes } = await makeScene();
  await forgetJobs();
  await Promise.all(ids.slice(0, 2).map(vote));
  expect(await waitingJobs("recompute")).toBe(1);

  expect([await recomputes(), await recomputes()]).toEqual([true, false]);
  await vote(ids[2]);
  expect(await recomputes()).toBe(true);
});

test("in a huge project votes wait for a rest to end, and a change of members does not", async ({
  onTestFinished,
}) => {
  const { ids, vote, exclude, recomputes } = await makeScene();
  await recomputes();
  const limit = vi.spyOn(HEAVY_WORK.recompute, "mostInPlace", "get").mockReturnValue(0);
  onTestFinished(() => limit.mockRestore());
  const finishesAgain = async () => {
    const finishedAt = async () => (await db().computation.findFirstOrThrow()).finishedAt.getTime();
    const before = await finishedAt();
    await recomputes();
    return (await finishedAt()) > before;
  };

  await vote(ids[0]);
  expect(await finishesAgain()).toBe(false);
  await db().computation.updateMany({ data: { finishedAt: new Date(Date.now() - 300_000) } });
  expect(await finishesAgain()).toBe(true);
  await exclude();
  expect(await finishesAgain()).toBe(true);
});
