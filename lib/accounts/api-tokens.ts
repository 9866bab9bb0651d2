import { z } from "zod";
import { transaction } from "@/lib/db/engine/client";
import { deleteApiTokens, deleteLoginLinks, insertApiToken } from "@/lib/db/people/credentials";
import { ensureLocalReviewer, findLocalReviewer, setSiteRole } from "@/lib/db/people/reviewers";
import { roleIn } from "@/lib/db/projects/participants";
import { allProjects, getProject, insertProject } from "@/lib/db/projects/projects";
import { AppError } from "@/lib/errors";
import { hasRole, ROLES, type Role } from "@/lib/finding/role";
import { validate } from "@/lib/validate";
import { type Caller, requireAccess, requireOwner, requireSession, requireSignedIn } from "./access";
import { rowId } from "./form-values";
import { requireRoleFits } from "./models";
import { localName, projectSlug } from "./names";
import { raiseRole } from "./raise-role";
import { readableProjects } from "./readable-projects";

/** Importing is a maintainer's work, so the token lapses when its account is no longer one. */
const CI_SCOPE = { role: "maintainer", isCi: true } as const;

const tokenName = z
  .string()
  .trim()
  .regex(/^\P{Cc}{0,60}$/u, "A token's name is one line of at most 60 characters.")
  .default("")
  .transform((name) => name || null);

/** `name` is the account's, and `label` the token's. */
type Options = { name: string; label?: string; role: Role; slug?: string; isCi?: boolean; isModel?: boolean };

/**
 * Also gives the account that role in the named project. With none named, a new account gets it in every project,
 * later ones too. Someone who was invited to one project must not gain the others that way.
 */
export async function createApiToken(
  caller: Caller,
  { name, label, role, slug, isCi, isModel }: Options,
): Promise<string> {
  const owner = requireOwner(caller);
  const named = slug === undefined ? null : (await requireAccess(caller, slug, "owner")).project;
  const accountName = validate(localName, name);
  const token = { name: validate(tokenName, label), role, isCi };
  return transaction(async () => {
    const existing = await findLocalReviewer(accountName);
    const reviewer = existing ?? (await ensureLocalReviewer(accountName, { isModel }));
    if (isModel && !reviewer.isModel)
      throw new AppError(
        "conflict",
        `“${reviewer.name}” is a person's account. Give the model a name of its own.`,
      );
    requireRoleFits(reviewer, role);
    const isSiteWide = !named && (!existing || existing.siteRole !== null);
    if (isSiteWide && !hasRole(reviewer.siteRole, role)) await setSiteRole(reviewer.id, role);
    for (const project of named ? [named] : await allProjects()) {
      if (named || isSiteWide || (await roleIn(project.id, reviewer.id)) !== null) {
        await raiseRole({ projectId: project.id, actorId: owner.id }, reviewer, role);
      }
    }
    return insertApiToken({ reviewerId: reviewer.id, projectId: named?.id ?? null, ...token });
  });
}

/** The project is made if needed, since its first import may be the job's. */
export async function createCiToken(
  caller: Caller,
  name: string,
  project: string,
  label?: string,
): Promise<string> {
  requireOwner(caller);
  const slug = validate(projectSlug, project);
  return transaction(async () => {
    await insertProject({ slug });
    return createApiToken(caller, { name, label, slug, ...CI_SCOPE });
  });
}

const tokenRequest = z.object({
  project: z.string(),
  role: z.enum([...ROLES, "ci"]),
  name: z.string().optional(),
});

/** For one project, in a role that the caller has there. */
export async function createOwnToken(caller: Caller, input: unknown): Promise<string> {
  const reviewer = requireSession(caller);
  const { project: slug, role, name } = validate(tokenRequest, input);
  const scope = role === "ci" ? CI_SCOPE : { role };
  const { project } = await requireAccess(caller, slug, scope.role, "to read");
  return insertApiToken({
    reviewerId: reviewer.id,
    projectId: project.id,
    name: validate(tokenName, name),
    ...scope,
  });
}

/** So that a program which has only a token can find its project. */
export async function viewToken(caller: Caller) {
  const { name } = requireSignedIn(caller);
  const { projectId = null, role = null, isCi = false } = caller.scope ?? {};
  const projects = (await readableProjects(caller)).map(({ slug, isSample }) => ({ slug, isSample }));
  const project = projectId === null ? null : (await getProject(projectId)).slug;
  return { account: name, project, role, isCi, projects };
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
    links: await deleteLoginLinks({ reviewerId: reviewer.id }),
  };
}
