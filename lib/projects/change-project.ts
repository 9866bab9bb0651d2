import { z } from "zod";
import { type Access, type Caller, requireAccess } from "@/lib/accounts/access";
import { ticked } from "@/lib/accounts/form-values";
import { logChanges, type Values } from "@/lib/accounts/log-changes";
import { transaction } from "@/lib/db/engine/client";
import { deleteProject, type ProjectChanges, updateProject } from "@/lib/db/projects/projects";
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

const descriptionAndVisibility = z.object({
  description: z.string().trim().max(500).transform(storable),
  visibility: z.enum(["public", "private"]),
  confirmPublic: ticked,
});

export async function changeVisibility(caller: Caller, slug: string, input: unknown): Promise<void> {
  const access = await requireAccess(caller, slug, "maintainer");
  const { project } = access;
  const { description, visibility, confirmPublic } = validate(descriptionAndVisibility, input);
  const isPublic = visibility === "public";
  if (isPublic && !project.isPublic && !confirmPublic) {
    throw new AppError("invalid_input", "Tick the box to confirm that anyone may read this project's code.");
  }
  await updateProject(project.id, { description });
  if (isPublic !== project.isPublic)
    await changeAndRecompute(project.id, () => changeLogged(access, { isPublic, sharesAllSource: false }));
}

const sourceSharing = z.object({ sharesAllSource: ticked });

export async function changeSourceSharing(caller: Caller, slug: string, input: unknown): Promise<void> {
  const access = await requireAccess(caller, slug, "maintainer");
  const changes = validate(sourceSharing, input);
  if (changes.sharesAllSource && !access.project.isPublic) {
    throw new AppError("conflict", "The project is private. Make it public first.");
  }
  await changeLogged(access, changes);
}

const rules = z.object({
  threshold: z.coerce.number().min(0.5).max(0.999),
  agreeingVotes: z.preprocess((text) => text || null, z.coerce.number().int().min(2).max(9).nullable()),
  crowdSettlesDesirable: ticked,
  includesTests: ticked,
  includesVendored: ticked,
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
    .pipe(z.array(z.string().regex(/^[\w.-]+\/[\w.-]+$/, "Write each repository as OWNER/REPO."))),
});

export async function allowPrivateRepositories(caller: Caller, slug: string, input: unknown): Promise<void> {
  const access = await requireAccess(caller, slug, "owner");
  await changeLogged(access, { privateRepositories: validate(repositories, input).repositories });
}

export async function removeSample(caller: Caller, slug: string): Promise<void> {
  const { project } = await requireAccess(caller, slug, "owner");
  if (!project.isSample) throw new AppError("conflict", "Only the sample project can be removed.");
  await deleteProject(project.id);
}
