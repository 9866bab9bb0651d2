// Stores standing rules, and which of them covers each finding.
import { z } from "zod";
import { db } from "@/lib/db/engine/client";
import {
  countIf,
  execute,
  hasRows,
  join,
  queryRow,
  queryRows,
  raw,
  type Sql,
  sql,
} from "@/lib/db/engine/sql";
import type { Prisma, StandingRule } from "@/lib/db/generated/client";
import type { Filters } from "@/lib/finding/filters";
import { type Covered, type RuleInForce, type RuleReader, shownRuleId } from "@/lib/finding/standing-rule";
import { inAudit } from "./audit";
import { HAS_RULE, matching } from "./filters";
import { findingsOn, hasOlderCode } from "./on-branch";
import type { Scope } from "./scope";
import { HAS_EXPERTS_WORD } from "./statuses";

export type { StandingRule };

/** Newest first. */
export const listStandingRules = (projectId: number) =>
  db().standingRule.findMany({ where: { projectId }, include: { maker: true }, orderBy: { id: "desc" } });

export const insertStandingRule = (data: Prisma.StandingRuleCreateManyInput): Promise<StandingRule> =>
  db().standingRule.create({ data });

export async function deleteStandingRule(id: number): Promise<void> {
  await db().standingRule.delete({ where: { id } });
}

/** Gives the rule that decides any of these findings. */
export async function rulesInForce(
  rows: Covered[],
  reader: RuleReader,
): Promise<(row: Covered) => RuleInForce | null> {
  const ids = [...new Set(rows.flatMap((row) => shownRuleId(row, reader) ?? []))];
  const select = { id: true, verdict: true, reason: true };
  const rules =
    ids.length > 0 ? await db().standingRule.findMany({ where: { id: { in: ids } }, select }) : [];
  return (row) => rules.find(({ id }) => id === shownRuleId(row, reader)) ?? null;
}

/**
 * A rule sees no more than a stranger, so that labels which follow from votes do not match. Like a vote, it is never
 * about the older code that a branch may have.
 */
const matches = (project: Scope, filters: Filters): Sql => sql`
  FROM ${findingsOn(filters)}
  WHERE ${matching(filters, { project, reviewerId: null, seesAll: false })} AND NOT ${raw(hasOlderCode("f"))}`;

const reach = z.object({
  findings: z.int(),
  /** These three are parts of `findings`. */
  outranked: z.int(),
  underOlderRules: z.int(),
  /** Drawn for the audit, and not answered yet. */
  drawn: z.int(),
});
type Reach = z.output<typeof reach>;

export const measureReach = (project: Scope, filters: Filters): Promise<Reach> =>
  queryRow(
    reach,
    sql`
    SELECT count(*)::int AS findings,
      ${countIf(HAS_EXPERTS_WORD)} AS outranked, ${countIf(HAS_RULE)} AS "underOlderRules",
      ${countIf(sql`NOT ${HAS_EXPERTS_WORD} AND ${inAudit(project)}`)} AS drawn
    ${matches(project, filters)}`,
  );

export const chooseFindings = (ruleId: number, project: Scope, filters: Filters): Promise<void> =>
  execute(sql`
    INSERT INTO "ChosenFinding" ("findingId", "ruleId", revision)
    SELECT f.id, ${ruleId}, f.revision ${matches(project, filters)}`);

export type OngoingRule = { id: number; filters: Filters };

/** The `id` and the `"ruleId"` of each finding whose stored rule is not the newest that covers it. */
function outOfStep(project: Scope, ongoing: OngoingRule[]): Sql {
  const chosen = sql`
    SELECT f.id, s."ruleId" FROM "ChosenFinding" s JOIN "Finding" f ON f.id = s."findingId"
    WHERE f."projectId" = ${project.id} AND NOT ${raw(hasOlderCode("s"))}`;
  const matched = ongoing.map(({ id, filters }) => sql`SELECT f.id, ${id}::int ${matches(project, filters)}`);
  return sql`
    SELECT id, max("ruleId") AS "ruleId"
    FROM (
      SELECT id, "ruleId", NULL::int AS stored FROM (${join([chosen, ...matched], " UNION ALL ")}) covered
      UNION ALL SELECT f.id, NULL, f."standingRuleId" FROM "Finding" f WHERE f."projectId" = ${project.id} AND ${HAS_RULE}
    ) claims
    GROUP BY id HAVING max("ruleId") IS DISTINCT FROM max(stored)`;
}

export const isAnyOutOfStep = (project: Scope, ongoing: OngoingRule[]): Promise<boolean> =>
  hasRows(outOfStep(project, ongoing));

export const saveCoveringRules = (project: Scope, ongoing: OngoingRule[]): Promise<void> =>
  execute(sql`
    UPDATE "Finding" f SET "standingRuleId" = due."ruleId" FROM (${outOfStep(project, ongoing)}) due WHERE f.id = due.id`);

export const countCovered = (projectId: number) =>
  queryRows(
    z.object({ ruleId: z.int(), findings: z.int(), outranked: z.int() }),
    sql`
    SELECT f."standingRuleId" AS "ruleId", count(*)::int AS findings, ${countIf(HAS_EXPERTS_WORD)} AS outranked
    FROM "Finding" f WHERE f."projectId" = ${projectId} AND ${HAS_RULE} GROUP BY 1`,
  );
