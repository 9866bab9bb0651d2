import { z } from "zod";
import { type Caller, requireAccess, requireSignedIn } from "@/lib/accounts/access";
import { rowId } from "@/lib/accounts/form-values";
import { logChanges } from "@/lib/accounts/log-changes";
import { localName } from "@/lib/accounts/names";
import { hashNewPassword } from "@/lib/accounts/passwords";
import { raiseRole } from "@/lib/accounts/raise-role";
import { siteUrl } from "@/lib/accounts/site-url";
import { transaction } from "@/lib/db/engine/client";
import {
  deleteInvitations,
  findInvitation,
  insertInvitation,
  listInvitations,
  spendInvitation,
} from "@/lib/db/people/credentials";
import { savePassword } from "@/lib/db/people/passwords";
import { ensureLocalUser, ensureOwner, insertLocalReviewer, type Reviewer } from "@/lib/db/people/reviewers";
import { roleIn } from "@/lib/db/projects/participants";
import { AppError } from "@/lib/errors";
import { hasRole, ROLES, type Role } from "@/lib/finding/role";
import { validate } from "@/lib/validate";

const LIFETIME_MS = 7 * 24 * 3600_000;

export async function createInvitation(caller: Caller, slug: string, input: unknown): Promise<string> {
  const { project, reviewer } = await requireAccess(caller, slug, "maintainer");
  const { role } = validate(z.object({ role: z.enum(ROLES) }), input);
  const secret = await transaction(async () => {
    await logChanges({ projectId: project.id, actorId: reviewer.id }, {}, { invitation: role });
    return insertInvitation({
      projectId: project.id,
      makerId: reviewer.id,
      role,
      expiresAt: new Date(Date.now() + LIFETIME_MS),
    });
  });
  return `${await siteUrl()}/invite/${secret}`;
}

export async function revokeInvitation(caller: Caller, slug: string, input: unknown): Promise<void> {
  const { project, reviewer } = await requireAccess(caller, slug, "maintainer");
  const { id } = validate(z.object({ id: rowId }), input);
  await transaction(async () => {
    const invitation = (await listInvitations(project.id)).find((unused) => unused.id === id);
    await deleteInvitations({ projectId: project.id, id });
    await logChanges(
      { projectId: project.id, actorId: reviewer.id },
      { invitation: invitation?.role },
      { invitation: null },
    );
  });
}

const heldRole = async (reviewer: Reviewer, projectId: number): Promise<Role | null> =>
  reviewer.isOwner ? "maintainer" : roleIn(projectId, reviewer.id);

/** `ownRole` is the caller's, if the invitation would give them nothing more. */
export async function describeInvitation({ reviewer }: Caller, secret: string) {
  const invitation = await findInvitation(secret);
  if (!invitation) return null;
  const { role, maker, project } = invitation;
  const held = reviewer && (await heldRole(reviewer, project.id));
  return { role, maker, project, ownRole: hasRole(held, role) ? held : null };
}

const ended = () =>
  new AppError("not_found", "This invitation has expired, was revoked or was already used.");

/** Adds the caller to the project. A stranger gets a new local account called `name`, with a password if they give one. */
export async function acceptInvitation(
  caller: Caller,
  secret: string,
  name: unknown,
  passwordFields: unknown = {},
) {
  const invitation = await describeInvitation(caller, secret);
  if (!invitation) throw ended();
  const { project, role, ownRole } = invitation;
  if (ownRole) {
    throw new AppError(
      "conflict",
      `You already have the role of ${ownRole}, so the invitation stays unused.`,
    );
  }
  // No name is sent from a page that was opened in a session, which may have ended since.
  const isNewcomer = !caller.reviewer && name !== undefined;
  const joiner = isNewcomer ? await readNewcomer(name, passwordFields) : requireSignedIn(caller);
  return transaction(async () => {
    if (!(await spendInvitation(secret))) throw ended();
    const reviewer = "id" in joiner ? joiner : await newLocalAccount(joiner);
    await raiseRole({ projectId: project.id, actorId: reviewer.id }, reviewer, role);
    return { reviewer, slug: project.slug };
  });
}

type Newcomer = { name: string; passwordHash: string | null };

async function readNewcomer(givenName: unknown, passwordFields: unknown): Promise<Newcomer> {
  const name = validate(localName, givenName);
  return { name, passwordHash: await hashNewPassword(name, passwordFields) };
}

async function newLocalAccount({ name, passwordHash }: Newcomer): Promise<Reviewer> {
  // The owner's name must be taken before anyone can ask for it.
  await ensureOwner();
  const reviewer = await insertLocalReviewer(name);
  if (!reviewer)
    throw new AppError("conflict", `The name “${name}” is taken. Choose another, or sign in if it is yours.`);
  if (passwordHash) await savePassword(await ensureLocalUser(reviewer), passwordHash);
  return reviewer;
}
