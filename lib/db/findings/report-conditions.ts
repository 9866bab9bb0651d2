// Conditions on a finding `f` that list what the report counts from a census. The two must agree.

import { type Sql, sql } from "@/lib/db/engine/sql";
import { COUNTED_VOTES } from "@/lib/db/votes/counted";
import { IS_SETTLED } from "./statuses";

export const hasEarlierCopy = (among: Sql): Sql => sql`EXISTS (
  SELECT FROM (SELECT f."copyKey", f.serial FROM "Finding" f WHERE ${among}) other
  WHERE other."copyKey" = f."copyKey" AND other.serial < f.serial)`;

/** A time that is missing, or in the future, counts as now. */
const isByEndOf = (day: string, time: Sql) =>
  sql`least(${time}, now()) < to_timestamp(${Date.parse(day) / 1000}::float8) + interval '24 hours'`;

export const wasSettledAsOf = (day: string): Sql =>
  sql`(${IS_SETTLED} AND ${isByEndOf(day, sql`f."settledAt"`)})`;

export const wasReviewedAsOf = (day: string): Sql => sql`
  f.status <> 'unreviewed' AND (${wasSettledAsOf(day)} OR EXISTS (
    SELECT FROM ${COUNTED_VOTES}
    WHERE v."findingId" = f.id AND ${isByEndOf(day, sql`coalesce(v."firstAt", v."changedAt")`)}))`;
