import path from "node:path";
import { expect, test } from "vitest";
import { restoreBackup } from "@/lib/db/engine/backup/restore-backup";
import { writeBackup } from "@/lib/db/engine/backup/write-backup";
import { emptyDatabase } from "@/test/empty-database";
import { github, pass, signIn } from "@/test/github";
import { scratchFolder } from "@/test/scratch-sites";
import { BUG, MITIGATED, makeTracker, ownVote, vote } from "@/test/tracker";
import { previewWrites } from "./labels/switch-writes";
import { resumeWrites } from "./resume-writes";
import { syncProject } from "./sync-project";

test("after a restore nothing is written until the owner resumes it, and later reactions win", async () => {
  const { ids, issues, owner, slug, allowWrites } = await makeTracker({ count: 3 });
  const voter = await signIn("voter");
  await allowWrites();
  for (const id of ids.slice(0, 2)) await vote(voter, id, "bug");
  const file = path.join(scratchFolder(), "site.backup");
  await writeBackup(file);
  pass(3600);
  issues[1].react("voter", MITIGATED);

  await emptyDatabase();
  await restoreBackup(file);
  await expect(resumeWrites(owner, slug, { key: "" })).rejects.toThrow(/one complete sweep/);
  expect(await syncProject(owner, slug)).toEqual([expect.stringContaining("the owner must resume")]);
  await expect(allowWrites()).rejects.toThrow(/held after a restore/);
  await expect(resumeWrites(owner, slug, { key: "another preview" })).rejects.toThrow(
    /no longer those in the preview/,
  );
  await syncProject(owner, slug);
  expect(github.writes).toEqual([]);
  expect((await ownVote(voter, ids[0])).pushNote).toMatch(/restored from a backup/);

  await resumeWrites(owner, slug, await previewWrites(owner, slug));
  await syncProject(owner, slug);
  expect(issues.map((issue) => issue.reactionsOf("voter"))).toEqual([[BUG], [MITIGATED], []]);
  expect(issues[2].labels).toEqual(["fresh"]);
});
