import { empty, type Sql, sql } from "@/lib/db/engine/sql";
import type { Project } from "@/lib/db/generated/client";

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

/** The findings `f` that estimates are about. Without the fixed ones, fixing a bug would lower a tool's precision. */
export const isMeasured = (project: Scope): Sql =>
  sql`${wouldBeInScope(project)} AND (f."isReported" OR f."fixedAt" IS NOT NULL)`;
