import { z } from "zod";
import { type Access, type Caller, requireAccess } from "@/lib/accounts/access";
import { ticked } from "@/lib/accounts/form-values";
import { logChanges, type Values } from "@/lib/accounts/log-changes";
import { transaction } from "@/lib/db/engine/client";
import { type ProjectChanges, updateProject } from "@/lib/db/projects/projects";
import { AppError } from "@/lib/errors";
import { storable } from "@/lib/finding/text";
import { validate } from "@/lib/validate";
import { changeAndRecompute } from "./consensus/recompute";

export function changeLogged(
  { project, reviewer }: Access<"maintainer"> | Access<"owner">,
  changes: ProjectChanges & Values,
) {
  return transaction(async () => {
    await updateProject(project.id, changes);
    await logChanges({ projectId: project.id, actorId: reviewer.id }, project, changes);
  });
}

// A form sends only what was edited, so a setting that is left out stays as it is.

const descriptionAndVisibility = z.object({
  description: z.string().trim().max(500).transform(storable).optional(),
  visibility: z.enum(["public", "private"]).optional(),
  confirmPublic: ticked,
});

export async function changeVisibility(caller: Caller, slug: string, input: unknown): Promise<void> {
  const access = await requireAccess(caller, slug, "maintainer");
  const { project } = access;
  const { description, visibility, confirmPublic } = validate(descriptionAndVisibility, input);
  const isPublic = visibility ? visibility === "public" : project.isPublic;
  if (isPublic && !project.isPublic && !confirmPublic) {
    throw new AppError("invalid_input", "Tick the box to confirm that anyone may read this project's code.");
  }
  if (description !== undefined) await updateProject(project.id, { description });
  if (isPublic !== project.isPublic)
    await changeAndRecompute(project.id, () => changeLogged(access, { isPublic, sharesAllSource: false }));
}

const sourceSharing = z.object({ sharesAllSource: z.stringbool().exactOptional() });

export async function changeSourceSharing(caller: Caller, slug: string, input: unknown): Promise<void> {
  const access = await requireAccess(caller, slug, "maintainer");
  const changes = validate(sourceSharing, input);
  if (changes.sharesAllSource && !access.project.isPublic) {
    throw new AppError("conflict", "The project is private. Make it public first.");
  }
  await changeLogged(access, changes);
}

const rules = z.object({
  threshold: z.coerce.number().min(0.5).max(0.999).exactOptional(),
  agreeingVotes: z
    .preprocess((text) => text || null, z.coerce.number().int().min(2).max(9).nullable())
    .exactOptional(),
  crowdSettlesDesirable: z.stringbool().exactOptional(),
  includesTests: z.stringbool().exactOptional(),
  includesVendored: z.stringbool().exactOptional(),
});

export async function changeRules(caller: Caller, slug: string, input: unknown): Promise<void> {
  const access = await requireAccess(caller, slug, "maintainer");
  const changes = validate(rules, input);
  await changeAndRecompute(access.project.id, () => changeLogged(access, changes));
}

const repositories = z.object({
  repositories: z
    .string()
    .transform((text) =>
      text
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean),
    )
    .pipe(z.array(z.string().regex(/^[\w.-]+\/[\w.-]+$/, "Write each repository as OWNER/REPO.")))
    .optional(),
});

export async function allowPrivateRepositories(caller: Caller, slug: string, input: unknown): Promise<void> {
  const access = await requireAccess(caller, slug, "owner");
  const { repositories: privateRepositories } = validate(repositories, input);
  if (privateRepositories) await changeLogged(access, { privateRepositories });
}
