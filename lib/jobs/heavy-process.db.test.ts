import { expect, test, vi } from "vitest";
import { db } from "@/lib/db/engine/client";
import { HEAVY_WORK, runHeavyWork } from "@/lib/projects/heavy-work";
import { castVote } from "@/lib/review/cast-vote";
import { makeProject } from "@/test/site";

// Every project is then too big for its work to be done in place.
for (const limits of Object.values(HEAVY_WORK)) limits.mostInPlace = 0;

test("another process does the work, unless it is told to stop", async () => {
  const { project, ids } = await makeProject();
  const inPlace = vi.fn();
  const prepare = (signal) => runHeavyWork("prepare", inPlace, { projectId: project.id, signal });
  await expect(prepare(AbortSignal.abort())).rejects.toThrow("aborted");
  expect(await db().analysis.count()).toBe(0);

  await prepare();
  expect(await db().analysis.count()).toBe(ids.length);
  expect(inPlace).not.toHaveBeenCalled();
});

test("it recomputes, takes snapshots and publishes", async () => {
  const { project, ids, member } = await makeProject();
  await castVote(await member("voter"), ids[0], { verdict: "bug" });
  const id = "0123456789abcdef";
  for (const name of ["recompute", "snapshot", "publish"])
    await runHeavyWork(name, vi.fn(), { projectId: project.id, argument: JSON.stringify({ id, about: {} }) });

  const stored = await db().project.findFirstOrThrow({ include: { snapshots: true, publications: true } });
  expect(stored.model).toMatchObject({ audited: 0 });
  expect(stored.snapshots.map(({ name }) => name)).toContain("report");
  expect(stored.publications).toMatchObject([{ id, report: { project: { slug: "depot" } } }]);
});
