import type { Caller } from "@/lib/auth/sessions";
import { type FindingRow, findFinding } from "@/lib/db/findings/findings";
import type { Reviewer } from "@/lib/db/people/reviewers";
import { type Membership, membershipByFinding, membershipBySlug } from "@/lib/db/projects/memberships";
import { findProject, type Project, type ProjectWithTracker } from "@/lib/db/projects/projects";
import { AppError } from "@/lib/errors";
import { hasRole, type Role } from "@/lib/finding/role";

export type { Caller };
export type Need = "reader" | Role | "owner";

/** Any need but a reader's is taken to be for a change, which an archived project refuses, unless it says otherwise. */
export type Purpose = "to change" | "to read" | "to archive or delete";

/** A reader of a public project may be a stranger. Every other need implies a reviewer. */
export type Access<N extends Need = Need> = {
  project: ProjectWithTracker;
  role: Role | null;
  reviewer: N extends "reader" ? Reviewer | null : Reviewer;
};

export const isOwner = ({ reviewer, scope }: Caller): boolean =>
  reviewer?.isOwner === true && (!scope || (scope.projectId === null && scope.role === "maintainer"));

const limitedToCi = () =>
  new AppError(
    "forbidden",
    "This token is limited to CI. It can import, and read its gate's result and the code-scanning export.",
  );

/** The API answers 404 to it, and a form offers to sign in. */
export class HiddenFromStranger extends AppError {
  constructor() {
    super(
      "not_found",
      "This is private, or does not exist. You are not signed in, so sign in and try again.",
    );
  }
}

export function requireSignedIn({ reviewer, ciJob }: Caller): Reviewer {
  if (ciJob) throw limitedToCi();
  if (!reviewer) throw new AppError("unauthenticated", "Sign in, or send an API token, to do this.");
  return reviewer;
}

/** The account itself is beyond any API token's scope. */
export function requireSession(caller: Caller): Reviewer {
  if (caller.scope) throw new AppError("forbidden", "An API token cannot do this. Sign in instead.");
  return requireSignedIn(caller);
}

export function requireOwner(caller: Caller): Reviewer {
  const reviewer = requireSignedIn(caller);
  if (!isOwner(caller)) throw new AppError("forbidden", "Only the site's owner can do this.");
  return reviewer;
}

/** The caller's role, given their membership. A token never exceeds its scope or its account's present role. */
export function effectiveRole(
  caller: Caller,
  project: ProjectWithTracker,
  membership: Role | null,
): Role | null {
  const { reviewer, scope } = caller;
  if (!reviewer || (scope?.projectId ?? project.id) !== project.id) return null;
  const role = reviewer.isOwner ? "maintainer" : (membership ?? (project.isPublic ? "reviewer" : null));
  return scope && hasRole(role, scope.role) ? scope.role : role;
}

const NO_PROJECT = "There is no such project.";

/** `slug` may be a former name. */
export async function requireAccess<N extends Need>(
  caller: Caller,
  slug: string,
  need: N,
  purpose?: Purpose,
): Promise<Access<N>> {
  const membership = isWord(slug) ? await membershipBySlug(caller.reviewer?.id ?? null, slug) : undefined;
  return check(caller, membership, need, NO_PROJECT, purpose);
}

const NO_FINDING = "There is no such finding.";

/** For a use case that has no need of the finding's row. */
export async function requireFindingAccess<N extends Need>(
  caller: Caller,
  findingId: string,
  need: N,
  purpose?: Purpose,
): Promise<Access<N>> {
  const reviewerId = caller.reviewer?.id ?? null;
  const membership = isWord(findingId) ? await membershipByFinding(reviewerId, findingId) : undefined;
  return check(caller, membership, need, NO_FINDING, purpose);
}

export async function requireFinding<N extends Need>(
  caller: Caller,
  findingId: string,
  need: N,
  purpose?: Purpose,
): Promise<Access<N> & { finding: FindingRow }> {
  const access = await requireFindingAccess(caller, findingId, need, purpose);
  const finding = await findFinding(findingId);
  if (!finding) throw new AppError("not_found", NO_FINDING);
  return { ...access, finding };
}

export function requireUnarchived({ slug, archivedAt }: Project): void {
  if (archivedAt)
    throw new AppError(
      "archived",
      `“${slug}” is archived, so it cannot be changed. A maintainer can unarchive it in its settings.`,
    );
}

/** For work that goes on long after access was checked. The project may have been archived or deleted since. */
export async function requireStillOpen(projectId: number): Promise<void> {
  const project = await findProject({ id: projectId });
  if (!project) throw new AppError("not_found", "The project has been deleted.");
  requireUnarchived(project);
}

function check<N extends Need>(
  caller: Caller,
  membership: Membership | undefined,
  need: N,
  missing: string,
  purpose: Purpose = need === "reader" ? "to read" : "to change",
) {
  const project = membership?.project;
  const role = membership ? effectiveRole(caller, membership.project, membership.role) : null;
  if (caller.ciJob && project?.isPublic === false && project.id === caller.scope?.projectId)
    throw limitedToCi();
  // A private project answers exactly as one that does not exist.
  if (!project || (role === null && !project.isPublic))
    throw caller.reviewer || caller.scope ? new AppError("not_found", missing) : new HiddenFromStranger();
  // As a stranger, a model would see a public project's verdicts.
  requireNeed(caller, role, need === "reader" && caller.reviewer?.isModel ? "reviewer" : need);
  if (purpose === "to change") requireUnarchived(project);
  return { project, role, reviewer: role === null ? null : caller.reviewer } as Access<N>;
}

function requireNeed(caller: Caller, role: Role | null, need: Need): void {
  if (need === "reader") return;
  if (need === "owner") return void requireOwner(caller);
  requireSignedIn(caller);
  if (role === null) throw new AppError("forbidden", "This token is for another project.");
  if (!hasRole(role, need)) throw new AppError("forbidden", `This needs the role of ${need} in the project.`);
}

const isWord = (text: string): boolean => /^[\w.-]{1,100}$/.test(text);
