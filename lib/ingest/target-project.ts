import { type Caller, isOwner, requireAccess } from "@/lib/accounts/access";
import { projectSlug } from "@/lib/accounts/names";
import { findProject, insertProject, type ProjectWithTracker } from "@/lib/db/projects/projects";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/validate";

export const DEFAULT_PROJECT = "default";

export type Target = {
  slug: string;
  /** The maintainer confirms that anyone may read the code. A project made for this import is then public. */
  confirmsPublic: boolean;
};

/** The owner may also import into a project that does not exist yet. */
export async function requireImportAccess(caller: Caller, slug: string): Promise<void> {
  if (!isOwner(caller)) await requireAccess(caller, slug, "maintainer");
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
  if (project.isPublic && !mayBePublic) {
    throw new AppError(
      "conflict",
      `“${project.slug}” is public, so anyone could read this code. Confirm that: tick the box, pass --public, or add ?public=true.`,
    );
  }
  return project;
}
