// Every request reads one of these, so each is one query.

import { prepared } from "@/lib/db/engine/prepared";
import { Prisma } from "@/lib/db/generated/client";
import type { TrackerRow } from "@/lib/db/trackers/trackers";
import type { Role } from "@/lib/finding/role";
import type { Project, ProjectWithTracker } from "./projects";

const { sql } = Prisma;

/** A project, and the role that one reviewer was given in it. */
export type Membership = { project: ProjectWithTracker; role: Role | null };

const TRACKER_COLUMNS = Object.values(Prisma.TrackerScalarFieldEnum).filter(
  (column) => column !== "sweepSeen",
);
const PROJECT_COLUMNS = Object.values(Prisma.ProjectScalarFieldEnum);
const SELECTED = Prisma.raw(TRACKER_COLUMNS.map((column) => `t."${column}"`).join(", "));

const pick = <Row, Column extends keyof Row>(row: Row, columns: Column[]) =>
  Object.fromEntries(columns.map((column) => [column, row[column]])) as Pick<Row, Column>;

async function findMemberships(reviewerId: number | null, condition: Prisma.Sql): Promise<Membership[]> {
  // The two tables have no column's name in common.
  const rows = await prepared<Project & TrackerRow & { role: Role | null }>`
    SELECT p.*, ${SELECTED}, (SELECT role FROM "Participant" WHERE "projectId" = p.id AND "reviewerId" = ${reviewerId})
    FROM "Project" p LEFT JOIN "Tracker" t ON t."projectId" = p.id WHERE ${condition} ORDER BY p."isSample", p.slug`;
  return rows.map((row) => ({
    role: row.role,
    project: {
      ...pick(row, PROJECT_COLUMNS),
      tracker: row.name === null ? null : pick(row, TRACKER_COLUMNS),
    },
  }));
}

export const allMemberships = (reviewerId: number | null) => findMemberships(reviewerId, sql`true`);

export const membershipBySlug = async (reviewerId: number | null, slug: string) =>
  (await findMemberships(reviewerId, sql`p.slug = ${slug}`))[0];

/** A finding that has not been accepted belongs to no project. */
export async function membershipByFinding(reviewerId: number | null, findingId: string) {
  const condition = sql`p.id = (SELECT "projectId" FROM "Finding" WHERE id = ${findingId} AND admission = 'accepted')`;
  return (await findMemberships(reviewerId, condition))[0];
}
