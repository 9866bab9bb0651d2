import { db, transaction } from "@/lib/db/engine/client";
import { execute, sql } from "@/lib/db/engine/sql";
import type { Account, Reviewer } from "@/lib/db/generated/client";

export type { Reviewer };
export type GithubUser = { githubId: number; login: string };

const OWNER_NAME = "owner";

export const findReviewer = (where: { id: number }): Promise<Reviewer | null> =>
  db().reviewer.findUnique({ where });

export const findReviewers = (ids: number[]): Promise<Reviewer[]> =>
  db().reviewer.findMany({ where: { id: { in: ids } } });

export const findLocalReviewer = (name: string): Promise<Reviewer | null> =>
  db().reviewer.findUnique({ where: { localName: name.toLowerCase() } });

/** Null when the name is taken. */
export async function insertLocalReviewer(
  name: string,
  flags: Partial<Reviewer> = {},
): Promise<Reviewer | null> {
  const data = { name, localName: name.toLowerCase(), ...flags };
  const [created] = await db().reviewer.createManyAndReturn({ data, skipDuplicates: true });
  return created ?? null;
}

export async function ensureLocalReviewer(name: string, flags: Partial<Reviewer> = {}): Promise<Reviewer> {
  const where = { localName: name.toLowerCase() };
  return (await insertLocalReviewer(name, flags)) ?? db().reviewer.findUniqueOrThrow({ where });
}

export const ensureOwner = (): Promise<Reviewer> => ensureLocalReviewer(OWNER_NAME, { isOwner: true });

/** People are known by their id, so a new login only renames them. Returns them by GitHub id. */
export async function ensureGithubReviewers(users: GithubUser[]): Promise<Map<number, Reviewer>> {
  const logins = new Map(users.map((user) => [user.githubId, user.login]));
  if (logins.size === 0) return new Map();
  const ids = [...logins.keys()].sort((a, b) => a - b);
  await execute(sql`
    INSERT INTO "Reviewer" ("githubId", name)
    SELECT id, login FROM unnest(${ids}::bigint[], ${ids.map((id) => logins.get(id))}::text[]) AS seen(id, login)
    WHERE NOT EXISTS (SELECT FROM "Reviewer" r WHERE r."githubId" = seen.id AND (r.name = login OR r."isDeleted"))
    ON CONFLICT ("githubId") DO UPDATE SET name = excluded.name`);
  const reviewers = await db().reviewer.findMany({ where: { githubId: { in: ids } } });
  return new Map(reviewers.map((reviewer) => [Number(reviewer.githubId), reviewer]));
}

export const findGithubAccount = (userId: string) =>
  db().account.findFirst({
    where: { userId, providerId: "github" },
    select: { id: true, accountId: true, user: { select: { name: true } } },
  });

export async function updateGithubAccount(id: string, data: Partial<Account>): Promise<void> {
  await db().account.updateMany({ where: { id }, data });
}

export function claimGithubReviewer(userId: string, { githubId, login }: GithubUser): Promise<Reviewer> {
  const claim = { userId, name: login, isDeleted: false };
  return db().reviewer.upsert({ where: { githubId }, create: { githubId, ...claim }, update: claim });
}

/** The row that better-auth hangs a local account's sessions on. A linked account has its GitHub user's. */
export async function ensureLocalUser(reviewer: Reviewer): Promise<string> {
  if (reviewer.userId) return reviewer.userId;
  const id = `local-${reviewer.id}`;
  return transaction(async () => {
    await db().user.createMany({
      data: { id, name: reviewer.name, email: `${id}@local.invalid` },
      skipDuplicates: true,
    });
    await db().reviewer.update({ where: { id: reviewer.id }, data: { userId: id } });
    return id;
  });
}

export async function setSiteRole(id: number, siteRole: Reviewer["siteRole"]): Promise<void> {
  await db().reviewer.update({ where: { id }, data: { siteRole } });
}

export async function setHidesFromBoard(id: number, hidesFromBoard: boolean): Promise<void> {
  await db().reviewer.update({ where: { id }, data: { hidesFromBoard } });
}

/** Removes the name, the words and every way to sign in. The verdicts stay, and nothing more is pushed. */
export function anonymizeReviewer({ id, userId }: Reviewer): Promise<void> {
  return transaction(async () => {
    const where = { reviewerId: id };
    if (userId) await db().user.delete({ where: { id: userId } });
    await db().apiToken.deleteMany({ where });
    await db().loginLink.deleteMany({ where });
    await db().vote.updateMany({ where, data: { reason: null, isUnpushed: false, pushProblem: null } });
    await db().voteEvent.updateMany({ where, data: { reason: null } });
    await db().finding.updateMany({ where: { ruledById: id }, data: { rulingReason: null } });
    await db().revision.updateMany({ where: { ruledById: id }, data: { rulingReason: null } });
    await db().standingRule.updateMany({ where: { makerId: id }, data: { reason: null } });
    await db().comment.deleteMany({ where: { authorId: id } });
    await db().inboxItem.deleteMany({ where });
    await db().participant.updateMany({ where: { ...where, role: "reviewer" }, data: { role: null } });
    await db().reviewer.update({
      where: { id },
      data: { name: `deleted-${id}`, localName: null, siteRole: null, isDeleted: true },
    });
  });
}
