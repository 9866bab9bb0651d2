import { hash, randomUUID } from "node:crypto";
import { type Caller, requireSignedIn, requireStillOpen } from "@/lib/accounts/access";
import { projectSlug } from "@/lib/accounts/names";
import { findProject } from "@/lib/db/projects/projects";
import { AppError, type ErrorCode } from "@/lib/errors";
import type { ImportFile } from "@/lib/formats/read-file";
import type { ImportSummary } from "@/lib/ingest/summary";
import { requireImportAccess, targetProject } from "@/lib/ingest/target-project";
import { validate } from "@/lib/validate";
import type { Order } from "./import-spooled";
import { singleFileOptions, type UploadOptions, uploadOptions } from "./options";
import { type Incoming, receiveFiles } from "./receive-files";
import { runUpload } from "./run-upload";
import { Spool } from "./spool";
import type { UploadStatus } from "./upload-status";
import { findStatus, viewUpload } from "./view-upload";

/** Imports one file, and waits for the end. */
export async function importUpload(
  caller: Caller,
  slug: string,
  input: unknown,
  body: Omit<ImportFile, "name">,
): Promise<ImportSummary> {
  await requireImportAccess(caller, slug);
  const { name, ...options } = validate(singleFileOptions, input);
  const { id, project, ended } = await accept(caller, slug, options, (take) => take({ name, ...body }));
  await ended;
  const { error, summary } = await viewUpload(caller, project, id);
  if (error) throw new AppError(error.code as ErrorCode, error.message);
  return summary;
}

/**
 * Takes files as one import, which goes on after the answer. The same files under the same `key` are the same import,
 * which starts again only if it failed or was cut short.
 */
export async function startUpload(
  caller: Caller,
  slug: string,
  input: unknown,
  incoming: Incoming,
  key?: string,
): Promise<UploadStatus> {
  await requireImportAccess(caller, slug);
  const { id, project } = await accept(caller, slug, validate(uploadOptions, input), incoming, key);
  return viewUpload(caller, project, id);
}

async function accept(
  caller: Caller,
  givenSlug: string,
  options: UploadOptions,
  incoming: Incoming,
  key: string = randomUUID(),
): Promise<{ id: string; project: string; ended?: Promise<void> }> {
  const senderId = requireSignedIn(caller).id;
  const slug = validate(projectSlug, givenSlug);
  // What the import would refuse is refused before the files are sent. A new project is left for it to make.
  const existing = await findProject({ slug });
  if (existing) await targetProject(caller, { slug, confirmsPublic: options.public });

  const spool = new Spool();
  let isHandedOver = false;
  try {
    const order: Order = { scope: caller.scope, options, files: await receiveFiles(spool, incoming) };
    // A project that was deleted while the files came in must not be made again.
    if (existing) await requireStillOpen(existing.id);
    const extent = await spool.append(Buffer.from(JSON.stringify(order)));
    const id = hash("sha256", JSON.stringify([senderId, slug, key, spool.digest()])).slice(0, 32);
    const earlier = await findStatus(id);
    if (earlier && !earlier.error) return { id, project: slug };
    isHandedOver = true;
    const { ended } = await runUpload({ ticket: { id, ...extent }, slug, senderId, spool, order });
    return { id, project: slug, ended };
  } finally {
    if (!isHandedOver) await spool.close();
  }
}
