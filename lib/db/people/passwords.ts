// A password is the hash in better-auth's credential account. Its adapter cannot join a transaction, so these write it.
import { randomUUID } from "node:crypto";
import { db } from "@/lib/db/engine/client";
import { hasRows, sql } from "@/lib/db/engine/sql";

const providerId = "credential";

export async function findPassword(reviewerId: number) {
  const found = await db().account.findFirst({
    where: { providerId, user: { reviewer: { id: reviewerId } } },
    select: { password: true, updatedAt: true, user: { select: { email: true } } },
  });
  return found?.password ? { hash: found.password, setAt: found.updatedAt, email: found.user.email } : null;
}

export async function savePassword(userId: string, hash: string): Promise<void> {
  await db().account.upsert({
    where: { providerId_accountId: { providerId, accountId: userId } },
    create: { id: randomUUID(), providerId, accountId: userId, userId, password: hash },
    update: { password: hash },
  });
}

/** It waits for a change that is under way. */
export const isStillPassword = (userId: string, hash: string): Promise<boolean> =>
  hasRows(sql`SELECT FROM "Account" WHERE "userId" = ${userId} AND password = ${hash} FOR SHARE`);

export const beganByLinkSince = async (sessionId: string, since: Date): Promise<boolean> =>
  (await db().session.count({ where: { id: sessionId, isByLink: true, createdAt: { gt: since } } })) === 1;

/** Ends the user's other sessions, and what this one's link allowed. False if this one has itself been ended. */
export async function keepOnlySession(userId: string, sessionId: string): Promise<boolean> {
  await db().session.deleteMany({ where: { userId, id: { not: sessionId } } });
  const kept = await db().session.updateMany({ where: { userId, id: sessionId }, data: { isByLink: false } });
  return kept.count === 1;
}
