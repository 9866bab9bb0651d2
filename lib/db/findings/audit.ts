// Which findings the audit has drawn: those of its stored rounds, and those of the open draw.
import { z } from "zod";
import { queryRows, type Sql, sql } from "@/lib/db/engine/sql";
import { IS_EXPERT } from "@/lib/db/votes/counted";
import { VERDICTS } from "@/lib/finding/verdict";
import { isMeasured, type Scope } from "./scope";

export const isInStoredDraw = ({ id }: Scope): Sql =>
  sql`f.id IN (SELECT unnest(drawn) FROM "AuditRound" WHERE "projectId" = ${id})`;

/** No stored round that is about every finding knew of `f`. */
export const isUncovered = ({ id }: Scope): Sql => sql`f.serial NOT IN (
  SELECT unnest(frame || "setAside") FROM "AuditRound" WHERE "projectId" = ${id} AND subject IS NULL)`;

/**
 * What the audit draws by itself, until its first answer makes it a stored round: of the findings with the lowest
 * numbers, those that are uncovered. So findings that arrive later are audited in proportion.
 */
export const openDraw = (project: Scope): Sql => sql`
  SELECT f.id, row_number() OVER (ORDER BY f."auditDraw") AS turn
  FROM (
    SELECT f.id, f.serial, f."auditDraw" FROM "Finding" f WHERE ${isMeasured(project)}
    ORDER BY f."auditDraw" LIMIT ${project.auditSize}) f
  WHERE CASE WHEN ${isInStoredDraw(project)} THEN false ELSE ${isUncovered(project)} END`;

/** The `id`, `round` and `place` of each drawn finding that experts are asked about. The first has place 1. */
export const drawnFindings = (project: Scope): Sql => sql`
  SELECT draw.id, draw.round, row_number() OVER (ORDER BY draw.round, draw.turn)::int AS place
  FROM (
    SELECT entry.id, entry.turn, r.id AS round, r."isOfRun"
    FROM "AuditRound" r, unnest(r.drawn) WITH ORDINALITY entry (id, turn) WHERE r."projectId" = ${project.id}
    UNION ALL SELECT id, turn, NULL, false FROM (${openDraw(project)}) open
  ) draw JOIN "Finding" f ON f.id = draw.id
  WHERE draw."isOfRun" OR (${isMeasured(project)})`;

/** `condition` is on the columns of `drawnFindings`. */
export const inAudit = (project: Scope, condition = sql`true`): Sql =>
  sql`f.id IN (SELECT id FROM (${drawnFindings(project)}) draw WHERE ${condition})`;

/** They skipped `f`, or its code has changed since their answer. A skip that was cleared leaves a visit that is not served. */
const AN_EXPERT_HAD_IT = sql`(
  EXISTS (SELECT FROM "Revision" WHERE "findingId" = f.id AND ruling IS NOT NULL) OR EXISTS (
    SELECT FROM (
      SELECT "reviewerId" FROM "Visit"
      WHERE "findingId" = f.id AND ("skippedAt" IS NOT NULL OR "cannotTell" OR "servedAt" IS NULL)
      UNION ALL SELECT "reviewerId" FROM "Vote" WHERE "findingId" = f.id AND "isStale") had
    JOIN "Reviewer" r ON r.id = had."reviewerId"
    LEFT JOIN "Participant" p ON p."projectId" = f."projectId" AND p."reviewerId" = r.id
    WHERE ${IS_EXPERT}))`;

const drawnFinding = z.object({
  id: z.string(),
  /** Null for the open draw. */
  round: z.int().nullable(),
  place: z.int(),
  isMeasured: z.boolean(),
  answer: z.enum(VERDICTS).nullable(),
  isDisputed: z.boolean(),
  /** It has no answer, though an expert has had it. */
  isPassedOver: z.boolean(),
});
export type DrawnFinding = z.output<typeof drawnFinding>;

/** In the order of the draws. */
export const findAudit = (project: Scope): Promise<DrawnFinding[]> =>
  queryRows(
    drawnFinding,
    sql`
    SELECT f.id, draw.round, draw.place, (${isMeasured(project)}) AS "isMeasured",
      CASE WHEN f.status = 'expert' THEN f.verdict END AS answer, f.status = 'disputed' AS "isDisputed",
      f.status = 'disputed' OR (f.status <> 'expert' AND ${AN_EXPERT_HAD_IT}) AS "isPassedOver"
    FROM (${drawnFindings(project)}) draw JOIN "Finding" f ON f.id = draw.id ORDER BY draw.place`,
  );
