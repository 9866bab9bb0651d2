import { z } from "zod";
import { db } from "@/lib/db/engine/client";
import { isAmong, prepared, queryRows, sql } from "@/lib/db/engine/sql";
import type { Visit } from "@/lib/db/generated/client";

type Key = { findingId: string; reviewerId: number };

export const findVisit = (key: Key): Promise<Visit | null> =>
  db().visit.findUnique({ where: { findingId_reviewerId: key } });

export async function saveVisit(key: Key, changes: Partial<Omit<Visit, keyof Key>>): Promise<void> {
  await db().visit.upsert({
    where: { findingId_reviewerId: key },
    create: { ...key, ...changes },
    update: changes,
    select: { findingId: true },
  });
}

const reveal = z.object({ findingId: z.string(), reviewerId: z.int(), revealedAt: z.date() });

/** Fast path: every vote asks. */
export const findReveals = (findingIds: string[]) =>
  queryRows(
    reveal,
    prepared(sql`
    SELECT "findingId", "reviewerId", "revealedAt" FROM "Visit"
    WHERE "findingId" ${isAmong(findingIds)} AND "revealedAt" IS NOT NULL`),
  );

export const countCannotTell = (findingId: string): Promise<number> =>
  db().visit.count({ where: { findingId, cannotTell: true } });

/** Puts a reviewer's skipped findings back in their queue. "Cannot tell" stays on record. */
export async function clearSkips(projectId: number, reviewerId: number): Promise<void> {
  await db().visit.updateMany({ where: { reviewerId, finding: { projectId } }, data: { skippedAt: null } });
}
