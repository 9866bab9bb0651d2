import { type Access, type Caller, requireAccess } from "@/lib/accounts/access";
import { logChanges } from "@/lib/accounts/log-changes";
import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import { withLease } from "@/lib/db/engine/leases";
import { lockImports } from "@/lib/db/findings/imports";
import { deleteInvitations } from "@/lib/db/people/credentials";
import { lockProject, updateProject } from "@/lib/db/projects/projects";
import { isImporting, runsLease } from "@/lib/db/runs/lease";
import { updateTracker } from "@/lib/db/trackers/trackers";
import { AppError } from "@/lib/errors";

type Maintaining = Access<"maintainer"> | Access<"owner">;

/** From then on it can be read, and not changed. */
export async function archiveProject(caller: Caller, slug: string): Promise<void> {
  await closeProject(await requireAccess(caller, slug, "maintainer", "to archive or delete"));
}

/** A sweep or an import of issues stops at its next batch. A run would be left half stored, so it must end first. */
export async function closeProject(access: Maintaining, andThen?: () => Promise<void>): Promise<void> {
  const { id } = access.project;
  await requireIdle(id);
  await withLease(runsLease(id), async () => {
    await transaction(async () => {
      await lockImports(id);
      await setArchived(access, true);
      await deleteInvitations({ projectId: id });
    });
    await andThen?.();
  });
}

export async function unarchiveProject(caller: Caller, slug: string): Promise<void> {
  const access = await requireAccess(caller, slug, "maintainer", "to archive or delete");
  const { id, tracker } = access.project;
  await requireIdle(id);
  await transaction(async () => {
    await setArchived(access, false);
    if (!tracker) return;
    await updateTracker(id, { nextSweepAt: new Date(), problem: null });
    await enqueue("sweep", id);
  });
}

async function requireIdle(projectId: number): Promise<void> {
  if (await isImporting(projectId))
    throw new AppError(
      "conflict",
      "The project is busy with an import or a deletion. Try again when that has ended.",
    );
}

async function setArchived({ project, reviewer }: Maintaining, isArchived: boolean): Promise<void> {
  const { id, archivedAt } = await lockProject(project.id);
  await updateProject(id, { archivedAt: isArchived ? (archivedAt ?? new Date()) : null });
  await logChanges(
    { projectId: id, actorId: reviewer.id },
    { isArchived: archivedAt !== null },
    { isArchived },
  );
}
