import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { rowId } from "@/lib/accounts/form-values";
import { logChanges } from "@/lib/accounts/log-changes";
import { localName } from "@/lib/accounts/names";
import { raiseRole } from "@/lib/accounts/raise-role";
import { siteUrl } from "@/lib/accounts/site-url";
import { transaction } from "@/lib/db/engine/client";
import {
  deleteInvitation,
  findInvitation,
  insertInvitation,
  listInvitations,
  spendInvitation,
} from "@/lib/db/people/credentials";
import { ensureOwner, insertLocalReviewer, type Reviewer } from "@/lib/db/people/reviewers";
import { AppError } from "@/lib/errors";
import { ROLES } from "@/lib/finding/role";
import { validate } from "@/lib/validate";

const LIFETIME_MS = 7 * 24 * 3600_000;

export async function createInvitation(caller: Caller, slug: string, input: unknown): Promise<string> {
  const { project, reviewer } = await requireAccess(caller, slug, "maintainer");
  const { role } = validate(z.object({ role: z.enum(ROLES) }), input);
  const secret = await transaction(async () => {
    await logChanges({ projectId: project.id, actorId: reviewer.id }, {}, { invitation: role });
    return insertInvitation({ projectId: project.id, role, expiresAt: new Date(Date.now() + LIFETIME_MS) });
  });
  return `${await siteUrl()}/invite/${secret}`;
}

export async function revokeInvitation(caller: Caller, slug: string, input: unknown): Promise<void> {
  const { project, reviewer } = await requireAccess(caller, slug, "maintainer");
  const { id } = validate(z.object({ id: rowId }), input);
  await transaction(async () => {
    const invitation = (await listInvitations(project.id)).find((unused) => unused.id === id);
    await deleteInvitation(project.id, id);
    await logChanges(
      { projectId: project.id, actorId: reviewer.id },
      { invitation: invitation?.role },
      { invitation: null },
    );
  });
}

export async function describeInvitation(secret: string) {
  const invitation = await findInvitation(secret);
  return invitation && { role: invitation.role, slug: invitation.project.slug };
}

/** Adds the caller to the project. A stranger gets a new local account called `name`. */
export function acceptInvitation(caller: Caller, secret: string, name: unknown) {
  return transaction(async () => {
    const invitation = await findInvitation(secret);
    if (!invitation || !(await spendInvitation(secret))) {
      throw new AppError("not_found", "This invitation has expired or was already used.");
    }
    const reviewer = caller.reviewer ?? (await newLocalAccount(validate(localName, name)));
    await raiseRole({ projectId: invitation.project.id, actorId: reviewer.id }, reviewer, invitation.role);
    return { reviewer, slug: invitation.project.slug };
  });
}

async function newLocalAccount(name: string): Promise<Reviewer> {
  // The owner's name must be taken before anyone can ask for it.
  await ensureOwner();
  const reviewer = await insertLocalReviewer(name);
  if (!reviewer) throw new AppError("conflict", `The name “${name}” is taken. Choose another.`);
  return reviewer;
}
