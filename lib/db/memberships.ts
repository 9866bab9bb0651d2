// Every request reads one of these, so each is one query. A project with a tracker takes a second.
import type { Role } from "@/lib/finding/role";
import { Prisma, type Tracker } from "./generated/client";
import { prepared } from "./prepared";
import type { Project, ProjectWithTracker } from "./projects";

const { sql } = Prisma;

/** A project, and the role that one reviewer was given in it. */
export type Membership = { project: ProjectWithTracker; role: Role | null };

const TRACKER_COLUMNS = Object.values(Prisma.TrackerScalarFieldEnum).filter(
  (column) => column !== "sweepSeen",
);
const TRACKER = Prisma.raw(TRACKER_COLUMNS.map((column) => `"${column}"`).join(", "));

async function findMemberships(reviewerId: number | null, condition: Prisma.Sql): Promise<Membership[]> {
  const rows = await prepared<Project & { role: Role | null; hasTracker: boolean }>`
    SELECT p.*, EXISTS (SELECT FROM "Tracker" WHERE "projectId" = p.id) AS "hasTracker",
      (SELECT role FROM "Participant" WHERE "projectId" = p.id AND "reviewerId" = ${reviewerId})
    FROM "Project" p WHERE ${condition} ORDER BY p."isSample", p.slug`;
  const memberships: Membership[] = [];
  for (const { role, hasTracker, ...project } of rows) {
    const [tracker = null] = hasTracker
      ? await prepared<Tracker>`SELECT ${TRACKER} FROM "Tracker" WHERE "projectId" = ${project.id}`
      : [];
    memberships.push({ role, project: { ...project, tracker } });
  }
  return memberships;
}

export const allMemberships = (reviewerId: number | null) => findMemberships(reviewerId, sql`true`);

export const membershipBySlug = async (reviewerId: number | null, slug: string) =>
  (await findMemberships(reviewerId, sql`p.slug = ${slug}`))[0];

/** A finding that has not been accepted belongs to no project. */
export async function membershipByFinding(reviewerId: number | null, findingId: string) {
  const condition = sql`p.id = (SELECT "projectId" FROM "Finding" WHERE id = ${findingId} AND admission = 'accepted')`;
  return (await findMemberships(reviewerId, condition))[0];
}
