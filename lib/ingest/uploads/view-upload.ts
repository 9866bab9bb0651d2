import { type Caller, requireOwner } from "@/lib/accounts/access";
import { isAnyHeld } from "@/lib/db/engine/leases";
import { countWaiting } from "@/lib/db/findings/admissions";
import { allNamesOf, findProject } from "@/lib/db/projects/projects";
import { findImport, findLatestImport, type ImportRow } from "@/lib/db/runs/imports";
import { AppError } from "@/lib/errors";
import { storable } from "@/lib/finding/text";
import { requireImportAccess } from "@/lib/ingest/target-project";
import { CUT_SHORT, type UploadStatus } from "./upload-status";

/** The process that took the upload holds it for as long as the import waits or runs. */
export const uploadLease = (id: string): string => `upload:${id}`;

export async function viewUpload(caller: Caller, slug: string, id: string): Promise<UploadStatus> {
  await requireImportAccess(caller, slug);
  const status = await findStatus(storable(id));
  const isOthers = caller.scope?.isCi && (await findImport(storable(id)))?.senderId !== caller.reviewer?.id;
  const names = await allNamesOf(storable(slug));
  if (!status || !names.includes(status.project) || isOthers)
    throw new AppError("not_found", "There is no such upload.");
  return status;
}

/** The project's latest upload. With no project, the latest that the site's owner sent to any. */
export async function viewLatestUpload(caller: Caller, slug?: string): Promise<UploadStatus | null> {
  if (slug !== undefined) await requireImportAccess(caller, slug);
  const latest = await findLatestImport(
    slug === undefined
      ? { senderId: requireOwner(caller).id }
      : { slug: { in: await allNamesOf(storable(slug)) } },
  );
  return latest && findStatus(latest.id);
}

export async function findStatus(id: string): Promise<UploadStatus | null> {
  // The lease first: it is given up only after the row has been finished.
  const isHeld = await isAnyHeld(uploadLease(id));
  const row = await findImport(id);
  if (!row) return null;
  const project = await findProject({ slug: row.slug });
  const progress = progressOf(row, isHeld);
  return {
    id,
    project: project?.slug ?? row.slug,
    ...progress,
    startedAt: row.createdAt.toISOString(),
    summary: JSON.parse(row.summary),
    runs: row.runIds,
    ...(project && progress.state !== "running" && { waiting: await waitingIn(project.id) }),
  };
}

const waitingIn = async (projectId: number) => ({
  held: await countWaiting(projectId, "held"),
  unreadable: await countWaiting(projectId, "unrecognized"),
});

function progressOf(row: ImportRow, isHeld: boolean): Pick<UploadStatus, "state" | "error"> {
  if (row.finishedAt === null)
    return isHeld ? { state: "running", error: null } : { state: "cut_short", error: CUT_SHORT };
  if (row.errorCode === null) return { state: "done", error: null };
  return { state: "failed", error: { code: row.errorCode, message: row.error ?? "" } };
}
