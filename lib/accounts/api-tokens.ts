import { z } from "zod";
import { transaction } from "@/lib/db/engine/client";
import { deleteApiTokens, deleteLoginLinks, insertApiToken } from "@/lib/db/people/credentials";
import { ensureLocalReviewer, findLocalReviewer, setSiteRole } from "@/lib/db/people/reviewers";
import { roleIn } from "@/lib/db/projects/participants";
import { allProjects } from "@/lib/db/projects/projects";
import { AppError } from "@/lib/errors";
import { hasRole, ROLES, type Role } from "@/lib/finding/role";
import { validate } from "@/lib/validate";
import { type Caller, requireAccess, requireOwner, requireSession } from "./access";
import { rowId } from "./form-values";
import { localName } from "./names";
import { raiseRole } from "./raise-role";

type Options = { name: string; role: Role; slug?: string };

/**
 * Also gives the account that role in the named project. With none named, a new account gets it in every project,
 * later ones too. Someone who was invited to one project must not gain the others that way.
 */
export async function createApiToken(caller: Caller, { name, role, slug }: Options): Promise<string> {
  const owner = requireOwner(caller);
  const named = slug === undefined ? null : (await requireAccess(caller, slug, "owner")).project;
  const accountName = validate(localName, name);
  return transaction(async () => {
    const existing = await findLocalReviewer(accountName);
    const reviewer = existing ?? (await ensureLocalReviewer(accountName));
    const isSiteWide = !named && (!existing || existing.siteRole !== null);
    if (isSiteWide && !hasRole(reviewer.siteRole, role)) await setSiteRole(reviewer.id, role);
    for (const project of named ? [named] : await allProjects()) {
      if (named || isSiteWide || (await roleIn(project.id, reviewer.id)) !== null) {
        await raiseRole({ projectId: project.id, actorId: owner.id }, reviewer, role);
      }
    }
    return insertApiToken({ reviewerId: reviewer.id, projectId: named?.id ?? null, role });
  });
}

const tokenRequest = z.object({ project: z.string(), role: z.enum(ROLES) });

/** For one project, in a role that the caller has there. */
export async function createOwnToken(caller: Caller, input: unknown): Promise<string> {
  const reviewer = requireSession(caller);
  const { project: slug, role } = validate(tokenRequest, input);
  const { project } = await requireAccess(caller, slug, role);
  return insertApiToken({ reviewerId: reviewer.id, projectId: project.id, role });
}

export async function revokeOwnToken(caller: Caller, input: unknown): Promise<void> {
  const reviewer = requireSession(caller);
  const { id } = validate(z.object({ id: rowId }), input);
  await deleteApiTokens({ reviewerId: reviewer.id, id });
}

/** Every API token and unused sign-in link of a local account, which also stops joining new projects. */
export async function revokeCredentials(caller: Caller, name: string) {
  requireOwner(caller);
  const reviewer = await findLocalReviewer(name);
  if (!reviewer) throw new AppError("not_found", `There is no local account named “${name}”.`);
  await setSiteRole(reviewer.id, null);
  return {
    tokens: await deleteApiTokens({ reviewerId: reviewer.id }),
    links: await deleteLoginLinks(reviewer.id),
  };
}
