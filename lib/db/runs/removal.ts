// The findings that one run created, and their removal.
import { z } from "zod";
import { db, transaction } from "@/lib/db/engine/client";
import { execute, queryRows, sql } from "@/lib/db/engine/sql";
import { lockImports } from "@/lib/db/findings/imports";
import { WAS_REPORTED } from "@/lib/db/findings/run-conditions";

/** A withdrawn or unconfirmed vote counts too, since it is part of someone's history. So does a lifted ruling. */
const MUST_STAY = sql`(f.ruling IS NOT NULL OR f.number IS NOT NULL
  OR EXISTS (SELECT FROM "Vote" WHERE "findingId" = f.id)
  OR EXISTS (SELECT FROM "Comment" WHERE "findingId" = f.id)
  OR EXISTS (SELECT FROM "Revision" WHERE "findingId" = f.id AND ruling IS NOT NULL))`;

const created = z.object({ id: z.string(), mustStay: z.boolean(), isRepeated: z.boolean() });
export type CreatedFinding = z.output<typeof created>;

/** One that is new to the run's branch may have been created on another. A run takes over those of one cut short. */
export const findCreatedBy = (runId: number): Promise<CreatedFinding[]> =>
  queryRows(
    created,
    sql`
    SELECT f.id, ${MUST_STAY} AS "mustStay",
      EXISTS (SELECT FROM "Occurrence" o WHERE o."findingId" = f.id AND o."runId" > ${runId} AND ${WAS_REPORTED}) AS "isRepeated"
    FROM "Occurrence" own JOIN "Finding" f ON f.id = own."findingId"
    WHERE own."runId" = ${runId} AND own.change = 'new'
      AND NOT EXISTS (SELECT FROM "Occurrence" o JOIN "Run" r ON r.id = o."runId"
        WHERE o."findingId" = f.id AND r.id < ${runId} AND r."finishedAt" IS NOT NULL)`,
  );

const idRow = z.object({ id: z.string() });
const runRow = z.object({ runId: z.int() });

/** Returns how many it deleted. A run that reported only these findings, and left out none, goes with them. */
export const deleteUnjudged = (projectId: number, ids: string[]): Promise<number> =>
  transaction(async () => {
    await lockImports(projectId);
    // A vote that is being cast holds this lock, and only a later statement sees it.
    await execute(sql`SELECT FROM "Finding" WHERE id = ANY(${ids}::text[]) ORDER BY id FOR UPDATE`);
    const reporting = await queryRows(
      runRow,
      sql`SELECT DISTINCT o."runId" FROM "Occurrence" o WHERE o."findingId" = ANY(${ids}::text[]) AND ${WAS_REPORTED}`,
    );
    const deleted = await queryRows(
      idRow,
      sql`DELETE FROM "Finding" f WHERE id = ANY(${ids}::text[]) AND NOT ${MUST_STAY} RETURNING id`,
    );
    await db().run.deleteMany({
      where: { id: { in: reporting.map(({ runId }) => runId) }, occurrences: { none: {} } },
    });
    return deleted.length;
  });
