import { insertion } from "@/lib/db/engine/bulk";
import { db } from "@/lib/db/engine/client";
import { isAmong, prepared } from "@/lib/db/engine/prepared";
import type { Visit } from "@/lib/db/generated/client";

type Key = { findingId: string; reviewerId: number };

export const findVisit = (key: Key): Promise<Visit | null> =>
  db().visit.findUnique({ where: { findingId_reviewerId: key } });

export async function saveVisit(key: Key, changes: Partial<Omit<Visit, keyof Key>>): Promise<void> {
  await prepared`${insertion("Visit", [{ ...key, ...changes }], ["findingId", "reviewerId"])}`;
}

export const findReveals = (findingIds: string[]) =>
  prepared<Key & Pick<Visit, "revealedAt">>`
    SELECT "findingId", "reviewerId", "revealedAt" FROM "Visit"
    WHERE "findingId" ${isAmong(findingIds)} AND "revealedAt" IS NOT NULL`;

export const countCannotTell = async (findingId: string): Promise<number> =>
  (await prepared`SELECT 1 FROM "Visit" WHERE "findingId" = ${findingId} AND "cannotTell"`).length;

/** Puts a reviewer's skipped findings back in their queue. "Cannot tell" stays on record. */
export async function clearSkips(projectId: number, reviewerId: number): Promise<void> {
  await db().visit.updateMany({ where: { reviewerId, finding: { projectId } }, data: { skippedAt: null } });
}
