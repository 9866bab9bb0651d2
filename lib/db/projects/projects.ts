import { db, transaction } from "@/lib/db/engine/client";
import { lockUntilCommit } from "@/lib/db/engine/leases";
import { execute, sql } from "@/lib/db/engine/sql";
import type { Prisma, Project, Tracker } from "@/lib/db/generated/client";

export type { Project };
export type TrackerRow = Omit<Tracker, "sweepSeen">;
export type ProjectWithTracker = Project & { tracker: TrackerRow | null };
export type ProjectChanges = Omit<Prisma.ProjectUpdateManyMutationInput, "slug">;

const WITH_TRACKER = { tracker: { omit: { sweepSeen: true } } } as const;

const named = (slug: string) => ({ OR: [{ slug }, { formerNames: { some: { slug } } }] });

/** `slug` may be a former name. */
export const findProject = (where: { slug: string } | { id: number }): Promise<ProjectWithTracker | null> =>
  db().project.findFirst({ where: "slug" in where ? named(where.slug) : where, include: WITH_TRACKER });

export const getProject = (id: number): Promise<ProjectWithTracker> =>
  db().project.findUniqueOrThrow({ where: { id }, include: WITH_TRACKER });

export const allProjects = (): Promise<ProjectWithTracker[]> =>
  db().project.findMany({ include: WITH_TRACKER, orderBy: [{ isSample: "asc" }, { slug: "asc" }] });

/** Its row stays as it is returned until the transaction ends. */
export async function lockProject(id: number): Promise<ProjectWithTracker> {
  await execute(sql`SELECT FROM "Project" WHERE id = ${id} FOR NO KEY UPDATE`);
  return getProject(id);
}

/** Names are in two tables, so no index keeps them unique. */
const lockNames = () => lockUntilCommit("project names");

/** Returns the existing project if one has that name, or had it. */
export const insertProject = (project: Prisma.ProjectCreateManyInput): Promise<ProjectWithTracker> =>
  transaction(async () => {
    await lockNames();
    const existing = await findProject({ slug: project.slug });
    if (existing) return existing;
    const made = await db().project.create({ data: project, include: WITH_TRACKER });
    if (made.isSample) return made;
    const joining = await db().reviewer.findMany({ where: { siteRole: { not: null } } });
    await db().participant.createMany({
      data: joining.map(({ id, siteRole }) => ({ projectId: made.id, reviewerId: id, role: siteRole })),
    });
    return made;
  });

/** Keeps the old name for the project, and returns it. Null if another project has the new one, or had it. */
export const renameProjectRow = (id: number, slug: string): Promise<string | null> =>
  transaction(async () => {
    await lockNames();
    if (((await findProject({ slug }))?.id ?? id) !== id) return null;
    const { slug: old } = await getProject(id);
    await db().formerName.create({ data: { slug: old, projectId: id } });
    await db().formerName.deleteMany({ where: { slug } });
    await db().project.update({ where: { id }, data: { slug } });
    return old;
  });

export const listFormerNames = async (projectId: number): Promise<string[]> =>
  (await db().formerName.findMany({ where: { projectId }, orderBy: { slug: "asc" } })).map(
    ({ slug }) => slug,
  );

/** Every name of the project that goes by `slug`, the present one first. With no such project, just that one. */
export async function allNamesOf(slug: string): Promise<[string, ...string[]]> {
  const project = await findProject({ slug });
  return project ? [project.slug, ...(await listFormerNames(project.id))] : [slug];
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

/** False if it has a finding, a run or a tracker, and so stays. */
export async function deleteProjectIfEmpty(id: number): Promise<boolean> {
  const where = { id, findings: { none: {} }, runs: { none: {} }, tracker: null };
  return (await db().project.deleteMany({ where })).count > 0;
}
