// Stores the audit's rounds, with what the crowd believed before experts began each.
import { z } from "zod";
import { empty, execute, queryRow, queryRows, type Sql, sql } from "@/lib/db/engine/sql";
import { isExpertsStatus, type Status } from "@/lib/finding/status";
import { isInStoredDraw, isUncovered, openDraw } from "./audit";
import { isMeasured, type Scope } from "./scope";
import { HAS_EXPERTS_WORD } from "./statuses";

/** IS TRUE has the frame of the round `r` hashed once. As a join, the planner would take it for a few rows. */
const IS_IN_FRAME = sql`(f.serial IN (SELECT unnest(r.frame))) IS TRUE`;

/** Answers that would be expected to hit a draw this often all miss it one time in seven. */
const MOST_EXPECTED_HITS = sql`2`;

const openFrame = (project: Scope): Sql =>
  sql`ARRAY(SELECT f.serial FROM "Finding" f WHERE ${isMeasured(project)} AND ${isUncovered(project)})`;

/** With `ifAnyOf`, only if it has one of those findings. */
export const storeOpenDraw = (project: Scope, ifAnyOf?: string[]): Promise<void> =>
  execute(sql`
    INSERT INTO "AuditRound" ("projectId", drawn, "firstId", frame, "setAside")
    SELECT ${project.id}, drawn, drawn[1], ${openFrame(project)}, '{}'
    FROM (SELECT array_agg(id ORDER BY turn) AS drawn FROM (${openDraw(project)}) open) draw
    WHERE drawn IS NOT NULL ${ifAnyOf ? sql`AND drawn && ${ifAnyOf}::text[]` : empty}
    ON CONFLICT DO NOTHING`);

/**
 * Of the round `r`. An answer takes a finding out of the crowd's queue and makes it gold, so after one in the draw, the
 * crowd's votes depend on the draw. So do the other answers, once experts have given more than chance would let miss it.
 */
const IS_TOO_LATE = sql`(
  SELECT coalesce(bool_or(f.id = ANY(r.drawn)) OR count(*) * cardinality(r.drawn) > ${MOST_EXPECTED_HITS} * cardinality(r.frame), false)
  FROM "Finding" f WHERE f."projectId" = r."projectId" AND ${HAS_EXPERTS_WORD} AND ${IS_IN_FRAME})`;

/** Call it just before these statuses are stored. A round's first answer freezes what the crowd believed. */
export async function startRounds(project: Scope, changes: { id: string; status: Status }[]): Promise<void> {
  const answered = changes.flatMap(({ id, status }) => (isExpertsStatus(status) ? id : []));
  if (answered.length === 0) return;
  await storeOpenDraw(project, answered);
  await execute(sql`
    UPDATE "AuditRound" r SET predictions = coalesce((
      SELECT jsonb_object_agg(f.serial, round((CASE f.verdict WHEN 'bug' THEN f.confidence ELSE 1 - f.confidence END)::numeric, 3))
      FROM "Finding" f
      WHERE f."projectId" = ${project.id} AND f.confidence IS NOT NULL AND ${IS_IN_FRAME} AND NOT ${IS_TOO_LATE}), '{}')
    WHERE r."projectId" = ${project.id} AND r.predictions IS NULL AND r.drawn && ${answered}::text[]`);
}

type NewRound = { subject: string | null; isOfRun: boolean; size: number };

/** Draws from the findings whose ids `among` selects, apart from those that are answered or drawn. Null if none is left. */
export async function insertRound(project: Scope, { subject, isOfRun, size }: NewRound, among: Sql) {
  // Each finding's own number is random already. Hashed with the round's, it gives an order that owes nothing to others.
  const [round] = await queryRows(
    z.object({ id: z.int(), size: z.int() }),
    sql`
    WITH candidate AS (
      SELECT f.id, f.serial, ${HAS_EXPERTS_WORD} OR ${isInStoredDraw(project)} AS "isSetAside",
        md5(f."auditDraw" || ':' || (SELECT count(*) FROM "AuditRound" WHERE "projectId" = ${project.id})) AS turn
      FROM "Finding" f WHERE f.id IN (${among}))
    INSERT INTO "AuditRound" ("projectId", subject, "isOfRun", drawn, "firstId", frame, "setAside")
    SELECT ${project.id}, ${subject}, ${isOfRun}, drawn, drawn[1], ARRAY(SELECT serial FROM candidate WHERE NOT "isSetAside"),
      ARRAY(SELECT serial FROM candidate WHERE "isSetAside")
    FROM (SELECT ARRAY(SELECT id FROM candidate WHERE NOT "isSetAside" ORDER BY turn LIMIT ${size}) AS drawn) draw
    WHERE cardinality(drawn) > 0
    RETURNING id, cardinality(drawn) AS size`,
  );
  return round ?? null;
}

/** A draw that the audit made by itself sets nothing aside, whereas any other comes after one. */
export const listRounds = (projectId: number) =>
  queryRows(
    z.object({ id: z.int(), subject: z.string().nullable(), createdAt: z.date(), isAutomatic: z.boolean() }),
    sql`
    SELECT id, subject, "createdAt", subject IS NULL AND cardinality("setAside") = 0 AS "isAutomatic"
    FROM "AuditRound" WHERE "projectId" = ${projectId} ORDER BY id`,
  );

/** Lists of up to a project's size, which only this file writes. */
const serials = z.custom<number[]>();

const storedRound = z.object({
  id: z.int().nullable(),
  drawn: z.custom<string[]>(),
  frame: serials,
  setAside: serials,
  predictions: z.custom<Record<number, number>>().nullable(),
});
export type StoredRound = z.output<typeof storedRound>;

/** Oldest first, and last the open draw, if it has any finding. */
export async function findRounds(project: Scope): Promise<StoredRound[]> {
  const open = await queryRow(
    storedRound,
    sql`
    SELECT NULL::int AS id, drawn, CASE WHEN cardinality(drawn) > 0 THEN ${openFrame(project)} ELSE '{}' END AS frame,
      '{}'::int[] AS "setAside", NULL::jsonb AS predictions
    FROM (SELECT ARRAY(SELECT id FROM (${openDraw(project)}) open ORDER BY turn) AS drawn) draw`,
  );
  const stored = await queryRows(
    storedRound,
    sql`SELECT id, drawn, frame, "setAside", predictions FROM "AuditRound" WHERE "projectId" = ${project.id} ORDER BY id`,
  );
  // A vote may have stored the open draw between the two queries.
  const isOpen = open.drawn.length > 0 && !stored.some(({ drawn }) => drawn[0] === open.drawn[0]);
  return isOpen ? [...stored, open] : stored;
}
