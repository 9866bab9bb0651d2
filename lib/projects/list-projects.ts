import { type Caller, isOwner, requireAccess } from "@/lib/accounts/access";
import { type ProjectWithRole, readableProjects } from "@/lib/accounts/readable-projects";
import { projectProgress } from "@/lib/db/findings/progress";
import { listFormerNames } from "@/lib/db/projects/projects";

export type ProjectCard = ReturnType<typeof cardOf>;
export type ListedProject = Awaited<ReturnType<typeof listProjects>>[number];

function cardOf({ slug, description, isPublic, isSample, archivedAt, tracker, role }: ProjectWithRole) {
  const isFirstSweep = tracker !== null && tracker.sweptAt === null && !archivedAt;
  return {
    slug,
    description,
    isPublic,
    isSample,
    isArchived: archivedAt !== null,
    role,
    tracker: tracker?.name ?? null,
    /** Set until the tracker's issues have all come in once. */
    firstSweep: isFirstSweep
      ? {
          done: tracker.sweepDone,
          total: tracker.sweepTotal,
          problem: role === "maintainer" ? tracker.problem : null,
        }
      : null,
  };
}

export const listProjects = async (caller: Caller) =>
  Promise.all(
    (await readableProjects(caller)).map(async (project) => ({
      ...cardOf(project),
      formerNames: isOwner(caller) ? await listFormerNames(project.id) : [],
      ...(await projectProgress(project.id)),
    })),
  );

export async function describeProject(caller: Caller, slug: string): Promise<ProjectCard> {
  const { project, role } = await requireAccess(caller, slug, "reader");
  return cardOf({ ...project, role });
}
