import { createHash, randomBytes } from "node:crypto";
import { z } from "zod";
import { db } from "@/lib/db/engine/client";
import { columnsOf } from "@/lib/db/engine/columns";
import { prepared, queryRows, sql } from "@/lib/db/engine/sql";
import { Prisma, type Reviewer } from "@/lib/db/generated/client";
import { ROLES, type Role } from "@/lib/finding/role";
import { personOf } from "./account-kind";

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

/** Those that are unused, but for the owner's own. */
export const listLoginLinks = () =>
  db().loginLink.findMany({
    where: { reviewer: { isOwner: false }, ...unexpired() },
    select: { reviewerId: true, expiresAt: true, reviewer: { select: { name: true } } },
    orderBy: { expiresAt: "asc" },
  });

export const deleteLoginLinks = async (where: { reviewerId: number; expiresAt?: Date }): Promise<number> =>
  (await db().loginLink.deleteMany({ where })).count;

/** The people, other than the owner, who sign in without GitHub. */
export const listLocalPeople = () =>
  db().reviewer.findMany({
    where: { githubId: null, isOwner: false, isDeleted: false, isSimulated: false, isModel: false },
    select: { name: true },
    orderBy: { localName: "asc" },
  });

export async function insertInvitation(invitation: {
  projectId: number;
  makerId: number;
  role: Role;
  expiresAt: Date;
}): Promise<string> {
  const secret = newSecret();
  await db().invitation.create({ data: { secretHash: hash(secret), ...invitation } });
  return secret;
}

/** Only those whose maker may still invite. That cannot be said of an unknown maker. */
async function findOpenInvitations(where: { secretHash: string } | { projectId: number }) {
  const maintained = { where: { role: "maintainer" }, select: { projectId: true } } as const;
  const invitations = await db().invitation.findMany({
    where: { ...where, ...unexpired() },
    select: {
      id: true,
      role: true,
      expiresAt: true,
      project: { select: { id: true, slug: true } },
      maker: { include: { participants: maintained } },
    },
    orderBy: { id: "asc" },
  });
  return invitations.flatMap(({ maker, ...invitation }) => {
    if (!maker || maker.isDeleted) return [];
    const mayInvite =
      maker.isOwner || maker.participants.some(({ projectId }) => projectId === invitation.project.id);
    return mayInvite ? [{ ...invitation, maker: personOf(maker) }] : [];
  });
}

export const findInvitation = async (secret: string) =>
  (await findOpenInvitations({ secretHash: hash(secret) }))[0] ?? null;

export const listInvitations = (projectId: number) => findOpenInvitations({ projectId });

export const listInvitationsBy = (where: { makerId: number; projectId?: number }) =>
  db().invitation.findMany({ where: { ...where, ...unexpired() }, select: { projectId: true, role: true } });

/** True for exactly one caller. */
export const spendInvitation = async (secret: string): Promise<boolean> =>
  (await db().invitation.deleteMany({ where: validFor(secret) })).count === 1;

export async function deleteInvitations(
  where: { projectId: number; id?: number } | { makerId: number; projectId?: number },
): Promise<void> {
  await db().invitation.deleteMany({ where });
}

export async function insertApiToken(token: {
  reviewerId: number;
  projectId: number | null;
  role: Role;
  isCi?: boolean;
  name?: string | null;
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
  .looseObject({ id: z.string(), expiresAt: z.date(), linkOffer: z.int().nullable() })
  .transform((row) => ({
    id: row.id,
    expiresAt: row.expiresAt,
    linkOffer: row.linkOffer,
    reviewer: REVIEWER.from(row),
  }));

/** The holder of an unexpired session, and when it ends. Fast path: every page asks. */
export async function findSession(token: string) {
  const [found] = await queryRows(
    session,
    prepared(sql`
    SELECT s.id, s."expiresAt", s."linkOffer", ${REVIEWER.select} FROM "Session" s JOIN "Reviewer" r ON r."userId" = s."userId"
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
    select: {
      id: true,
      name: true,
      role: true,
      isCi: true,
      createdAt: true,
      project: { select: { slug: true } },
    },
    orderBy: { id: "asc" },
  });

export const deleteApiTokens = async (where: { reviewerId: number; id?: number }): Promise<number> =>
  (await db().apiToken.deleteMany({ where })).count;
