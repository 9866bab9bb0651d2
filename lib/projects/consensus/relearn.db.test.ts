import { expect, test, vi } from "vitest";
import { endPeriod } from "@/lib/db/engine/leases";
import { HEAVY_WORK } from "@/lib/projects/heavy-work";
import { castVote } from "@/lib/review/cast-vote";
import { forgetJobs, waitingJobs } from "@/test/jobs";
import { makeProject } from "@/test/site";
import { relearn } from "./relearn";

async function jobsAfter(work) {
  await forgetJobs();
  await work();
  return { relearn: await waitingJobs("relearn"), refit: await waitingJobs("refit") };
}

test("a burst of votes queues one job, which always refits a small project", async () => {
  const { project, ids, member } = await makeProject();
  const voter = await member("voter");
  const burst = () => Promise.all(ids.map((id) => castVote(voter, id, { verdict: "bug" })));
  expect(await jobsAfter(burst)).toEqual({ relearn: 1, refit: 0 });

  for (const _ of [1, 2])
    expect(await jobsAfter(() => relearn(project.id))).toEqual({ relearn: 0, refit: 1 });
});

test("a huge project rests between refits, and its votes are not forgotten meanwhile", async ({
  onTestFinished,
}) => {
  const limit = vi.spyOn(HEAVY_WORK.refit, "mostInPlace", "get").mockReturnValue(0);
  onTestFinished(() => limit.mockRestore());
  const { project } = await makeProject();
  const job = () => relearn(project.id);
  expect(await jobsAfter(job)).toEqual({ relearn: 0, refit: 1 });
  expect(await jobsAfter(job)).toEqual({ relearn: 1, refit: 0 });

  await endPeriod(`relearn:${project.id}`);
  expect(await jobsAfter(job)).toEqual({ relearn: 0, refit: 1 });
});
