import { db } from "@/lib/db/engine/client";
import type { Prisma } from "@/lib/db/generated/client";
import type { Role } from "@/lib/finding/role";
import { type ProjectWithTracker, SAMPLE_LAST, WITH_TRACKER } from "./projects";

/** A project, and the role that one reviewer was given in it. */
export type Membership = { project: ProjectWithTracker; role: Role | null };

async function findMemberships(
  reviewerId: number | null,
  where: Prisma.ProjectWhereInput,
): Promise<Membership[]> {
  const participants = reviewerId !== null && { where: { reviewerId }, select: { role: true } };
  const projects = await db().project.findMany({
    where,
    include: { ...WITH_TRACKER, participants },
    orderBy: SAMPLE_LAST,
  });
  return projects.map(({ participants, ...project }) => ({ project, role: participants?.[0]?.role ?? null }));
}

export const allMemberships = (reviewerId: number | null) => findMemberships(reviewerId, {});

export const membershipBySlug = async (reviewerId: number | null, slug: string) =>
  (await findMemberships(reviewerId, { slug }))[0];

/** A finding that has not been accepted belongs to no project. */
export const membershipByFinding = async (reviewerId: number | null, id: string) =>
  (await findMemberships(reviewerId, { findings: { some: { id, admission: "accepted" } } }))[0];
