import { expect, test } from "vitest";
import { changeBoardVisibility } from "@/lib/accounts/own-account";
import { db } from "@/lib/db/engine/client";
import { SMALL_PROJECT } from "@/lib/db/projects/size";
import { castVote } from "@/lib/review/cast-vote";
import { ruleOnFinding } from "@/lib/review/rule-on-finding";
import { makeBig } from "@/test/big-project";
import { waitingJobs } from "@/test/jobs";
import { makeProject, STRANGER } from "@/test/site";
import { exportVotes } from "./export-votes";
import { enqueueSnapshots, refreshSnapshots } from "./snapshots";
import { viewLeaderboard } from "./view-leaderboard";
import { viewReport } from "./view-report";

test("a small project has no snapshot and no job", async () => {
  const { slug, project, owner } = await makeProject();
  await viewReport(owner, slug);
  await enqueueSnapshots();
  await refreshSnapshots(project.id);
  expect([await db().snapshot.count(), await waitingJobs("snapshot")]).toEqual([0, 0]);
});

test("a big project is served from a snapshot, which the job renews after a change", async () => {
  const { slug, ids, project, owner, member } = await makeProject({ isPublic: true });
  const voter = await member("voter");
  await castVote(voter, ids[0], { verdict: "bug" });
  await makeBig(ids[0]);
  const names = async () => (await viewLeaderboard(STRANGER, slug, {})).items.map((row) => row.reviewer);

  const first = await viewReport(owner, slug);
  expect(first).toMatchObject({
    counts: { findings: SMALL_PROJECT + 3 },
    progress: { votes: SMALL_PROJECT + 1 },
  });
  expect(await waitingJobs("snapshot")).toBe(1);
  let table = "";
  for await (const part of (await exportVotes(owner, slug)).text) table += part;
  expect(new Set(table.trim().split("\n")).size).toBe(SMALL_PROJECT + 2);

  await castVote(await member("second"), ids[1], { verdict: "bug" });
  expect([await names(), (await viewReport(owner, slug)).computedAt]).toEqual([["voter"], first.computedAt]);
  await refreshSnapshots(project.id);
  expect(await names()).toEqual(["voter", "second"]);

  await changeBoardVisibility(voter, { hidden: "true" });
  expect(await names()).toEqual(["second"]);

  await ruleOnFinding(owner, ids[2], { verdict: "bug" });
  const bugsAfterJob = async () => {
    await refreshSnapshots(project.id);
    return (await viewReport(owner, slug)).verdicts.bug.count;
  };
  await expect.poll(bugsAfterJob, { timeout: 20_000, interval: 500 }).toBe(1);
});
