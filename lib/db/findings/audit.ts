import { z } from "zod";
import { empty, queryRows, type Sql, sql } from "@/lib/db/engine/sql";
import type { Project } from "@/lib/db/generated/client";
import { VERDICTS } from "@/lib/finding/verdict";

export type Scope = Pick<Project, "id" | "includesTests" | "includesVendored" | "auditSize">;

const isOfInterest = (project: Scope): Sql => sql`
  f."projectId" = ${project.id} AND f.admission = 'accepted'
  ${project.includesTests ? empty : sql`AND NOT f."isTest"`}
  ${project.includesVendored ? empty : sql`AND NOT f."isVendored"`}`;

/** The findings `f` that the queue offers, on whichever branch. */
export const isReviewable = (project: Scope): Sql => sql`${isOfInterest(project)} AND f."isReported"`;

/** The findings `f` that the report counts. */
export const inScope = (project: Scope): Sql => sql`${isReviewable(project)} AND f.branch IS NULL`;

/** It would be in scope if it were still reported. */
export const wouldBeInScope = (project: Scope): Sql => sql`${isOfInterest(project)} AND f.branch IS NULL`;

const drawn = (project: Scope, columns: Sql) => sql`
  SELECT ${columns} FROM "Finding" f WHERE ${inScope(project)} ORDER BY f."auditDraw" LIMIT ${project.auditSize}`;

export const inAudit = (project: Scope): Sql => sql`f.id IN (${drawn(project, sql`f.id`)})`;

/** The first finding drawn has place 1. */
export const atAuditPlaces = (project: Scope, places: number[]): Sql => sql`f.id IN (
  SELECT id FROM (${drawn(project, sql`f.id, row_number() OVER (ORDER BY f."auditDraw") AS place`)}) draw
  WHERE place = ANY(${places}::int[]))`;

/** In the order of the draw, with the experts' answer where there is one. */
export const findAudit = (project: Scope) =>
  queryRows(
    z.object({ id: z.string(), answer: z.enum(VERDICTS).nullable() }),
    drawn(project, sql`f.id, CASE WHEN f.status = 'expert' THEN f.verdict END AS answer`),
  );
