import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { castVote } from "@/lib/review/cast-vote";
import { listFindings } from "@/lib/review/list-findings";
import { analyzeJobs, findingWith, JOBS } from "@/test/shell-calls";
import { viewReport } from "./view-report";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);

test("a confirmed bug is open from when it was first seen until it is fixed on the default branch", async () => {
  await analyzeJobs({ ...JOBS, purge: '"rm -r " + purge_path' });
  const owner = await ownerCaller();
  for (const [code, verdict] of Object.entries({ "tar c": "bug", "tar x": "bug", "rm -r": "mitigated" }))
    await castVote(owner, (await findingWith(code)).id, { verdict });
  await analyzeJobs({ backup: JOBS.backup }, { commit: "b" });
  await analyzeJobs({}, { commit: "c", branch: "tidy" });
  await db().finding.updateMany({ data: { createdAt: daysAgo(3) } });
  await db().finding.updateMany({ where: { fixedAt: { not: null } }, data: { fixedAt: daysAgo(1) } });

  const { points, open, fixed } = (await viewReport(owner, "depot")).bugHistory;
  expect(points.map((point) => `${point.open}/${point.fixed}`)).toEqual(["0/0", "2/0", "2/0", "1/1", "1/1"]);
  for (const { count, filter } of [open, fixed]) {
    const { total } = await listFindings(owner, "depot", Object.fromEntries(new URLSearchParams(filter)));
    expect([count, total]).toEqual([1, 1]);
  }
});
