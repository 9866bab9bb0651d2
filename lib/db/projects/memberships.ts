import { z } from "zod";
import { columnsOf } from "@/lib/db/engine/columns";
import { prepared, queryRows, type Sql, sql } from "@/lib/db/engine/sql";
import { Prisma, type Project } from "@/lib/db/generated/client";
import { ROLES, type Role } from "@/lib/finding/role";
import type { ProjectWithTracker, TrackerRow } from "./projects";

/** A project, and the role that one reviewer was given in it. */
export type Membership = { project: ProjectWithTracker; role: Role | null };

const PROJECT = columnsOf<Project>("p", Object.values(Prisma.ProjectScalarFieldEnum));
const TRACKER = columnsOf<TrackerRow>(
  "t",
  Object.values(Prisma.TrackerScalarFieldEnum).filter((name) => name !== "sweepSeen"),
);

const membership = z.looseObject({ role: z.enum(ROLES).nullable(), hasTracker: z.boolean() }).transform(
  (row): Membership => ({
    project: { ...PROJECT.from(row), tracker: row.hasTracker ? TRACKER.from(row) : null },
    role: row.role,
  }),
);

/** Fast path: every request asks, and Prisma would make three queries. */
const findMemberships = (reviewerId: number | null, condition: Sql): Promise<Membership[]> =>
  queryRows(
    membership,
    prepared(sql`
    SELECT ${PROJECT.select}, ${TRACKER.select}, t."projectId" IS NOT NULL AS "hasTracker",
      (SELECT role FROM "Participant" WHERE "projectId" = p.id AND "reviewerId" = ${reviewerId})
    FROM "Project" p LEFT JOIN "Tracker" t ON t."projectId" = p.id WHERE ${condition} ORDER BY p."isSample", p.slug`),
  );

export const allMemberships = (reviewerId: number | null) => findMemberships(reviewerId, sql`true`);

/** By its name, or a former one. */
export async function membershipBySlug(reviewerId: number | null, slug: string) {
  const condition = sql`p.slug = ${slug} OR p.id = (SELECT "projectId" FROM "FormerName" WHERE slug = ${slug})`;
  return (await findMemberships(reviewerId, condition))[0];
}

/** A finding that has not been accepted belongs to no project. */
export async function membershipByFinding(reviewerId: number | null, findingId: string) {
  const condition = sql`p.id = (SELECT "projectId" FROM "Finding" WHERE id = ${findingId} AND admission = 'accepted')`;
  return (await findMemberships(reviewerId, condition))[0];
}
