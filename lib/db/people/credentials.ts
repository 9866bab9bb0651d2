import { createHash, randomBytes } from "node:crypto";
import { z } from "zod";
import { db } from "@/lib/db/engine/client";
import { columnsOf } from "@/lib/db/engine/columns";
import { prepared, queryRows, sql } from "@/lib/db/engine/sql";
import { Prisma, type Reviewer } from "@/lib/db/generated/client";
import { ROLES, type Role } from "@/lib/finding/role";

// Links and tokens are stored only as hashes, so a copy of the database opens nothing.
const hash = (secret: string) => createHash("sha256").update(secret).digest("hex");
const newSecret = (prefix = "") => prefix + randomBytes(24).toString("hex");
const unexpired = () => ({ expiresAt: { gt: new Date() } });
const validFor = (secret: string) => ({ secretHash: hash(secret), ...unexpired() });

export async function insertLoginLink(reviewerId: number, expiresAt: Date): Promise<string> {
  const secret = newSecret();
  await db().loginLink.create({ data: { secretHash: hash(secret), reviewerId, expiresAt } });
  return secret;
}

export const findLoginLink = (secret: string) =>
  db().loginLink.findFirst({ where: validFor(secret), select: { reviewer: true } });

/** True for exactly one caller. */
export const spendLoginLink = async (secret: string): Promise<boolean> =>
  (await db().loginLink.deleteMany({ where: validFor(secret) })).count === 1;

export async function insertInvitation(invitation: {
  projectId: number;
  role: Role;
  expiresAt: Date;
}): Promise<string> {
  const secret = newSecret();
  await db().invitation.create({ data: { secretHash: hash(secret), ...invitation } });
  return secret;
}

export const findInvitation = (secret: string) =>
  db().invitation.findFirst({ where: validFor(secret), select: { role: true, project: true } });

/** True for exactly one caller. */
export const spendInvitation = async (secret: string): Promise<boolean> =>
  (await db().invitation.deleteMany({ where: validFor(secret) })).count === 1;

export const listInvitations = (projectId: number) =>
  db().invitation.findMany({
    where: { projectId, ...unexpired() },
    select: { id: true, role: true, expiresAt: true },
    orderBy: { id: "asc" },
  });

export async function deleteInvitation(projectId: number, id: number): Promise<void> {
  await db().invitation.deleteMany({ where: { projectId, id } });
}

export async function insertApiToken(token: {
  reviewerId: number;
  projectId: number | null;
  role: Role;
  isCi?: boolean;
}): Promise<string> {
  const secret = newSecret("vb_");
  await db().apiToken.create({ data: { secretHash: hash(secret), ...token } });
  return secret;
}

const REVIEWER = columnsOf<Reviewer>("r", Object.values(Prisma.ReviewerScalarFieldEnum));

const apiToken = z
  .looseObject({ projectId: z.int().nullable(), role: z.enum(ROLES), isCi: z.boolean() })
  .transform((row) => ({
    projectId: row.projectId,
    role: row.role,
    isCi: row.isCi,
    reviewer: REVIEWER.from(row),
  }));

/** Fast path: every call with a token asks. */
export async function findApiToken(secret: string) {
  const [token] = await queryRows(
    apiToken,
    prepared(sql`
    SELECT t."projectId", t.role, t."isCi", ${REVIEWER.select} FROM "ApiToken" t JOIN "Reviewer" r ON r.id = t."reviewerId"
    WHERE t."secretHash" = ${hash(secret)}`),
  );
  return token ?? null;
}

const session = z
  .looseObject({ expiresAt: z.date(), linkOffer: z.int().nullable() })
  .transform((row) => ({ expiresAt: row.expiresAt, linkOffer: row.linkOffer, reviewer: REVIEWER.from(row) }));

/** The holder of an unexpired session, and when it ends. Fast path: every page asks. */
export async function findSession(token: string) {
  const [found] = await queryRows(
    session,
    prepared(sql`
    SELECT s."expiresAt", s."linkOffer", ${REVIEWER.select} FROM "Session" s JOIN "Reviewer" r ON r."userId" = s."userId"
    WHERE s.token = ${token} AND s."expiresAt" > now()`),
  );
  return found ?? null;
}

export async function setLinkOffer(sessionToken: string, localReviewerId: number): Promise<void> {
  await db().session.updateMany({ where: { token: sessionToken }, data: { linkOffer: localReviewerId } });
}

export async function endLinkOffers(localReviewerId: number): Promise<void> {
  await db().session.updateMany({ where: { linkOffer: localReviewerId }, data: { linkOffer: null } });
}

export const listApiTokens = (reviewerId: number) =>
  db().apiToken.findMany({
    where: { reviewerId },
    select: { id: true, role: true, isCi: true, createdAt: true, project: { select: { slug: true } } },
    orderBy: { id: "asc" },
  });

export const deleteApiTokens = async (where: { reviewerId: number; id?: number }): Promise<number> =>
  (await db().apiToken.deleteMany({ where })).count;

export const deleteLoginLinks = async (reviewerId: number): Promise<number> =>
  (await db().loginLink.deleteMany({ where: { reviewerId } })).count;
