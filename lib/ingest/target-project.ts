import { type Caller, isOwner, requireAccess } from "@/lib/accounts/access";
import { projectSlug } from "@/lib/accounts/names";
import { findProject, insertProject, type ProjectWithTracker } from "@/lib/db/projects/projects";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/validate";
import { ADVICE } from "./advice";

export const DEFAULT_PROJECT = "default";

export type Target = {
  slug: string;
  /** The maintainer confirms that anyone may read the code. A project made for this import is then public. */
  confirmsPublic: boolean;
  /** These are the sample's own findings. It takes no others. */
  isSample?: boolean;
};

/** To send or follow an import. The owner's may be into a project that does not exist yet. */
export async function requireImportAccess(caller: Caller, slug: string): Promise<void> {
  if (!isOwner(caller)) await requireAccess(caller, slug, "maintainer", "to read");
}

/** The project that an import goes into. Only the owner makes a new one. */
export async function targetProject(
  caller: Caller,
  target: Target,
  source = { isPublic: false },
): Promise<ProjectWithTracker> {
  const mayBePublic = target.confirmsPublic || source.isPublic;
  const slug = isOwner(caller) ? validate(projectSlug, target.slug) : target.slug;
  if (isOwner(caller) && !(await findProject({ slug })))
    return insertProject({ slug, isPublic: mayBePublic });
  const { project } = await requireAccess(caller, slug, "maintainer");
  if (project.isSample && !target.isSample)
    throw new AppError(
      "conflict",
      `“${project.slug}” is the sample, which is made to be thrown away. Name another project.`,
    );
  if (project.isPublic && !mayBePublic) {
    throw new AppError(
      "conflict",
      `“${project.slug}” is public, so anyone could read this code. ${ADVICE.confirmPublic.command}`,
    );
  }
  return project;
}
