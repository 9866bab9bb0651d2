// The findings that a draw or an estimate is about.
import { z } from "zod";
import { queryRows, type Sql, sql } from "@/lib/db/engine/sql";
import { HAS_RULE, matching } from "@/lib/db/findings/filters";
import { findingsOn } from "@/lib/db/findings/on-branch";
import type { Scope } from "@/lib/db/findings/scope";
import type { Filters } from "@/lib/finding/filters";
import { VERDICTS } from "@/lib/finding/verdict";

export const idsMatching = (project: Scope, filters: Filters): Sql =>
  sql`SELECT f.id FROM ${findingsOn(filters)} WHERE ${matching(filters, { project, reviewerId: null, seesAll: true })}`;

const subject = z.object({
  id: z.string(),
  serial: z.int(),
  hasRule: z.boolean(),
  answer: z.enum(VERDICTS).nullable(),
});

/** Each with the experts' answer. */
export const findSubjects = (project: Scope, filters: Filters) =>
  queryRows(
    subject,
    sql`
    SELECT f.id, f.serial, ${HAS_RULE} AS "hasRule", CASE WHEN f.status = 'expert' THEN f.verdict END AS answer
    FROM "Finding" f WHERE f.id IN (${idsMatching(project, filters)})`,
  );
