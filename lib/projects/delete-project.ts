import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { listFormerNames } from "@/lib/db/projects/projects";
import { countContents, eraseProject } from "@/lib/db/projects/removal";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/validate";
import { closeProject } from "./archive-project";

export type DeletionPreview = Awaited<ReturnType<typeof previewDeletion>>;

export async function previewDeletion(caller: Caller, slug: string) {
  const { project } = await requireAccess(caller, slug, "owner", "to read");
  return {
    slug: project.slug,
    isSample: project.isSample,
    tracker: project.tracker?.name ?? null,
    formerNames: await listFormerNames(project.id),
    counts: await countContents(project.id),
  };
}

/** It is archived first, so that nothing is added or written to GitHub while its rows go. */
export async function deleteWholeProject(caller: Caller, slug: string, input: unknown): Promise<void> {
  const access = await requireAccess(caller, slug, "owner", "to archive or delete");
  const { project } = access;
  const { name } = validate(z.object({ name: z.string().trim().default("") }), input);
  if (name !== project.slug)
    throw new AppError("invalid_input", `Nothing was deleted. To confirm, type “${project.slug}”.`);
  await closeProject(access, () => eraseProject(project));
}
