import { db } from "@/lib/db/engine/client";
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

export const findReveals = (findingIds: string[]) =>
  db().visit.findMany({
    where: { findingId: { in: findingIds }, revealedAt: { not: null } },
    select: { findingId: true, reviewerId: true, revealedAt: true },
  });

export const countCannotTell = (findingId: string): Promise<number> =>
  db().visit.count({ where: { findingId, cannotTell: true } });

/** Puts a reviewer's skipped findings back in their queue. "Cannot tell" stays on record. */
export async function clearSkips(projectId: number, reviewerId: number): Promise<void> {
  await db().visit.updateMany({ where: { reviewerId, finding: { projectId } }, data: { skippedAt: null } });
}
