import { db, transaction } from "@/lib/db/engine/client";
import type { Prisma, Project, Tracker } from "@/lib/db/generated/client";

export type { Project };
export type TrackerRow = Omit<Tracker, "sweepSeen">;
export type ProjectWithTracker = Project & { tracker: TrackerRow | null };
export type ProjectChanges = Omit<Prisma.ProjectUpdateManyMutationInput, "slug">;

const WITH_TRACKER = { tracker: { omit: { sweepSeen: true } } } as const;

export const findProject = (where: { slug: string } | { id: number }): Promise<ProjectWithTracker | null> =>
  db().project.findUnique({ where, include: WITH_TRACKER });

export const getProject = (id: number): Promise<ProjectWithTracker> =>
  db().project.findUniqueOrThrow({ where: { id }, include: WITH_TRACKER });

export const allProjects = (): Promise<ProjectWithTracker[]> =>
  db().project.findMany({ include: WITH_TRACKER, orderBy: [{ isSample: "asc" }, { slug: "asc" }] });

/** Returns the existing project if another process has just made it. */
export async function insertProject(project: Prisma.ProjectCreateManyInput): Promise<ProjectWithTracker> {
  await transaction(async () => {
    const [made] = await db().project.createManyAndReturn({ data: project, skipDuplicates: true });
    if (!made || made.isSample) return;
    const joining = await db().reviewer.findMany({ where: { siteRole: { not: null } } });
    await db().participant.createMany({
      data: joining.map(({ id, siteRole }) => ({ projectId: made.id, reviewerId: id, role: siteRole })),
    });
  });
  return db().project.findUniqueOrThrow({ where: { slug: project.slug }, include: WITH_TRACKER });
}

export async function updateProject(id: number, data: ProjectChanges): Promise<void> {
  await db().project.updateMany({ where: { id }, data });
}

export async function setPredictor(id: number, predictorId: number | null): Promise<void> {
  await db().project.updateMany({ where: { id }, data: { predictorId } });
}

export async function deleteProject(id: number): Promise<void> {
  await db().project.deleteMany({ where: { id } });
}

export async function deleteProjectIfEmpty(id: number): Promise<void> {
  await db().project.deleteMany({ where: { id, findings: { none: {} }, tracker: null } });
}
