// Conditions on a finding `f` that list what the report counts from a census. The two must agree.

import { Prisma } from "@/lib/db/generated/client";
import { inScope, type Scope } from "./audit";
import { VOTES_OF_PARTICIPANTS } from "./statuses";

const { sql } = Prisma;

export const hasEarlierCopy = (project: Scope): Prisma.Sql => sql`EXISTS (
  SELECT FROM (SELECT f."copyKey", f.serial FROM "Finding" f WHERE ${inScope(project)}) other
  WHERE other."copyKey" = f."copyKey" AND other.serial < f.serial)`;

/** A time that is missing, or in the future, counts as now. */
const isByEndOf = (day: string, time: Prisma.Sql) =>
  sql`least(${time}, now()) < to_timestamp(${Date.parse(day) / 1000}::float8) + interval '24 hours'`;

export const wasSettledAsOf = (day: string): Prisma.Sql =>
  sql`(f.status IN ('crowd', 'expert') AND ${isByEndOf(day, sql`f."settledAt"`)})`;

export const wasReviewedAsOf = (day: string): Prisma.Sql => sql`
  f.status <> 'unreviewed' AND (${wasSettledAsOf(day)} OR EXISTS (
    SELECT FROM ${VOTES_OF_PARTICIPANTS}
    WHERE v."findingId" = f.id AND v.verdict IS NOT NULL AND ${isByEndOf(day, sql`coalesce(v."firstAt", v."changedAt")`)}))`;
