import { db } from "@/lib/db/engine/client";
import { Prisma, type Project } from "@/lib/db/generated/client";
import type { Verdict } from "@/lib/finding/verdict";

export type Scope = Pick<Project, "id" | "includesTests" | "includesVendored" | "auditSize">;

/** The findings `f` that the queue offers and the report counts. */
export const inScope = (project: Scope): Prisma.Sql => Prisma.sql`
  f."projectId" = ${project.id} AND f.admission = 'accepted' AND f."isReported"
  ${project.includesTests ? Prisma.empty : Prisma.sql`AND NOT f."isTest"`}
  ${project.includesVendored ? Prisma.empty : Prisma.sql`AND NOT f."isVendored"`}`;

const drawn = (project: Scope, columns: Prisma.Sql) => Prisma.sql`
  SELECT ${columns} FROM "Finding" f WHERE ${inScope(project)} ORDER BY f."auditDraw" LIMIT ${project.auditSize}`;

export const inAudit = (project: Scope): Prisma.Sql =>
  Prisma.sql`f.id IN (${drawn(project, Prisma.sql`f.id`)})`;

/** The first finding drawn has place 1. */
export const atAuditPlaces = (project: Scope, places: number[]): Prisma.Sql => Prisma.sql`f.id IN (
  SELECT id FROM (${drawn(project, Prisma.sql`f.id, row_number() OVER (ORDER BY f."auditDraw") AS place`)}) draw
  WHERE place = ANY(${places}::int[]))`;

/** In the order of the draw, with the experts' answer where there is one. */
export const findAudit = (project: Scope) =>
  db().$queryRaw<{ id: string; answer: Verdict | null }[]>(
    drawn(project, Prisma.sql`f.id, CASE WHEN f.status = 'expert' THEN f.verdict END AS answer`),
  );
