import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { groupBy } from "@/lib/collections";
import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import type { ProjectWithTracker } from "@/lib/db/projects/projects";
import { updateTracker } from "@/lib/db/trackers/trackers";
import { AppError } from "@/lib/errors";
import { digest } from "@/lib/finding/candidate";
import { WRITE_GAP_MS, WRITES_AN_HOUR } from "@/lib/github/client";
import { RECOMPUTE } from "@/lib/projects/consensus/recompute";
import { catchUpUpkeep } from "@/lib/projects/upkeep";
import { validate } from "@/lib/validate";
import { approvalByPreview, type PlannedIssue } from "./approval";
import { planTracker, saveNewApprovals } from "./pending";
import { countWrites } from "./plan";

const changesOf = (planned: PlannedIssue[]) => planned.filter(({ plan }) => countWrites(plan) > 0);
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

/** Every issue that turning writes on would change, and how long GitHub's limits would make it take. */
export async function previewWrites(caller: Caller, slug: string) {
  const { project } = await requireAccess(caller, slug, "owner");
  requireSwept(project);
  await catchUpUpkeep(RECOMPUTE, project.id);
  const { planned } = await planTracker(project.id);
  const changes = changesOf(planned);
  const writes = changes.reduce((sum, { plan }) => sum + countWrites(plan), 0);
  const fullHours = Math.floor(Math.max(0, writes - 1) / WRITES_AN_HOUR);
  const alike = groupBy(changes, ({ plan }) => JSON.stringify(plan));
  return {
    key: previewKey(planned),
    issues: changes.length,
    closings: changes.filter(({ plan }) => plan.state === "close").length,
    comments: changes.filter(({ plan }) => plan.comment).length,
    writes,
    seconds: fullHours * 3600 + ((writes - fullHours * WRITES_AN_HOUR) * WRITE_GAP_MS) / 1000,
    /** Each change once, with the issues that get it. */
    groups: [...alike.values()].flatMap((group) =>
      group[0]
        ? { ...group[0].plan, issues: group.map(({ issue: { id, number } }) => ({ id, number })) }
        : [],
    ),
  };
}
export type WritesPreview = Awaited<ReturnType<typeof previewWrites>>;

/** Takes the key of the preview that the owner saw, so that nothing else is approved. */
export async function turnWritesOn(caller: Caller, slug: string, input: unknown): Promise<void> {
  const { project } = await requireAccess(caller, slug, "owner");
  requireSwept(project);
  if (project.tracker?.isHeld)
    throw new AppError("conflict", "Writes are held after a restore. Resume them first.");
  await approvePreview(project.id, input);
}

/** Turns writes on, and ends a hold. */
export async function approvePreview(projectId: number, input: unknown): Promise<void> {
  const { key } = validate(z.object({ key: z.string() }), input);
  const { planned, dataKey } = await planTracker(projectId);
  if (key !== previewKey(planned))
    throw new AppError("conflict", "The changes are no longer those in the preview. Reload it.");
  await transaction(async () => {
    await saveNewApprovals(planned.map((entry) => ({ ...entry, approval: approvalByPreview(entry) })));
    const progress = { writesDone: 0, writesTotal: changesOf(planned).length, unapproved: 0 };
    await updateTracker(projectId, {
      writes: "on",
      isHeld: false,
      writeProblem: null,
      seenDataKey: dataKey,
      ...progress,
    });
    await enqueue("labels", projectId);
  });
}

export async function turnWritesOff(caller: Caller, slug: string): Promise<void> {
  const { project } = await requireAccess(caller, slug, "maintainer");
  await updateTracker(project.id, { writes: "off" });
}
