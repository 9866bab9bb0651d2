import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { restIssues } from "@/test/issues";
import { makeProject } from "@/test/site";
import { HEAVY_WORK, runHeavyWork } from "./heavy-work";

test("work on a big project is done by another process, which stops when it is told to", async () => {
  const size = HEAVY_WORK.prepare.mostInPlace + 1;
  const { project } = await makeProject({ issues: restIssues(size) });
  await expect(runHeavyWork("prepare", project.id, AbortSignal.abort())).rejects.toThrow("aborted");
  expect(await db().analysis.count()).toBe(0);

  await runHeavyWork("prepare", project.id, new AbortController().signal);
  expect(await db().analysis.count()).toBe(size);
});
