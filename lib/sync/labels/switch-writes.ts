import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import type { ProjectWithTracker } from "@/lib/db/projects/projects";
import { updateTracker } from "@/lib/db/trackers/trackers";
import { AppError } from "@/lib/errors";
import { digest } from "@/lib/finding/candidate";
import { WRITE_GAP_MS, WRITES_AN_HOUR } from "@/lib/github/client";
import { validate } from "@/lib/validate";
import { approve, type PlannedIssue, planTracker } from "./pending";
import { countWrites } from "./plan";

const MOST_LISTED = 200;

const changesOf = (planned: PlannedIssue[]) => planned.filter(({ key }) => key !== null);
const previewKey = (planned: PlannedIssue[]) =>
  digest(changesOf(planned).map(({ issue, plan }) => [issue.id, plan]));

export function requireSwept(project: ProjectWithTracker): void {
  if (!project.tracker?.sweptAt) {
    throw new AppError(
      "conflict",
      "Writes need one complete sweep of the tracker first, so that every vote is known.",
    );
  }
}

/** What turning writes on would change, and how long GitHub's limits would make it take. */
export async function previewWrites(caller: Caller, slug: string) {
  const { project } = await requireAccess(caller, slug, "owner");
  requireSwept(project);
  const planned = await planTracker(project);
  const changes = changesOf(planned).map(({ issue, plan }) => ({
    id: issue.id,
    number: issue.number,
    ...plan,
  }));
  const writes = changes.reduce((sum, plan) => sum + countWrites(plan), 0);
  const fullHours = Math.floor(Math.max(0, writes - 1) / WRITES_AN_HOUR);
  return {
    key: previewKey(planned),
    issues: changes.length,
    closings: changes.filter(({ state }) => state === "close").length,
    comments: changes.filter(({ comment }) => comment).length,
    writes,
    seconds: fullHours * 3600 + ((writes - fullHours * WRITES_AN_HOUR) * WRITE_GAP_MS) / 1000,
    listed: changes.slice(0, MOST_LISTED),
  };
}
export type WritesPreview = Awaited<ReturnType<typeof previewWrites>>;

/** Takes the key of the preview that the owner saw, so that nothing else is approved. */
export async function turnWritesOn(caller: Caller, slug: string, input: unknown): Promise<void> {
  const { project } = await requireAccess(caller, slug, "owner");
  const { key } = validate(z.object({ key: z.string() }), input);
  requireSwept(project);
  if (project.tracker?.isHeld)
    throw new AppError("conflict", "Writes are held after a restore. Resume them first.");
  const planned = await planTracker(project);
  if (key !== previewKey(planned))
    throw new AppError("conflict", "The changes are no longer those in the preview. Reload it.");
  await transaction(async () => {
    await approve(planned);
    await updateTracker(project.id, { writes: "on", writeProblem: null });
    await enqueue("labels", project.id);
  });
}

export async function turnWritesOff(caller: Caller, slug: string): Promise<void> {
  const { project } = await requireAccess(caller, slug, "maintainer");
  await updateTracker(project.id, { writes: "off" });
}
