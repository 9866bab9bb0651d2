import { z } from "zod";
import { transaction } from "@/lib/db/client";
import { enqueue } from "@/lib/db/jobs";
import { findParticipant, roleIn, setStanding } from "@/lib/db/participants";
import { ensureGithubReviewers, type Reviewer } from "@/lib/db/reviewers";
import { AppError } from "@/lib/errors";
import { hasRole, ROLES, type Role } from "@/lib/finding/role";
import { serverGithub } from "@/lib/github/client";
import { fetchUser } from "@/lib/github/users";
import { changeAndRefit } from "@/lib/review/refit-project";
import { validate } from "@/lib/validate";
import { type Caller, requireAccess } from "./access";
import { rowId, ticked } from "./form-values";
import { logChanges, type Parties } from "./log-changes";

const memberChange = z.object({
  reviewerId: rowId,
  role: z.enum([...ROLES, "none"]),
  isExcluded: ticked,
});

/** Excluding someone takes their votes out of every count. It changes nothing on GitHub. */
export async function changeMember(caller: Caller, slug: string, input: unknown): Promise<void> {
  const { project, reviewer: actor } = await requireAccess(caller, slug, "maintainer");
  const { reviewerId, role, isExcluded } = validate(memberChange, input);
  const participant = await findParticipant(project.id, reviewerId);
  if (!participant) throw new AppError("not_found", "That person has no part in this project.");
  const standing = { role: role === "none" ? null : role, isExcluded };
  await changeAndRefit(project.id, async () => {
    await setStanding(project.id, reviewerId, standing);
    await logChanges(
      { projectId: project.id, actorId: actor.id, memberId: reviewerId },
      participant,
      standing,
    );
  });
}

const githubMember = z.object({
  login: z
    .string()
    .trim()
    .transform((login) => login.replace(/^@/, ""))
    .pipe(z.string().regex(/^[\w-]{1,39}$/, "That is not a GitHub login.")),
  role: z.enum(ROLES),
});

/** Works before the person has signed in. Their earlier reactions count in the new role at once. */
export async function addGithubMember(caller: Caller, slug: string, input: unknown): Promise<void> {
  const { project, reviewer: actor } = await requireAccess(caller, slug, "maintainer");
  const { login, role } = validate(githubMember, input);
  const reviewers = await ensureGithubReviewers([await fetchUser(serverGithub(), login)]);
  await changeAndRefit(project.id, async () => {
    for (const reviewer of reviewers.values())
      await raiseRole({ projectId: project.id, actorId: actor.id }, reviewer, role);
  });
}

/** Never demotes: an invitation or a token for a lesser role leaves a greater one alone. */
export function raiseRole({ projectId, actorId }: Parties, member: Reviewer, role: Role): Promise<void> {
  return transaction(async () => {
    const before = await roleIn(projectId, member.id);
    if (member.isOwner || hasRole(before, role)) return;
    await setStanding(projectId, member.id, { role });
    await logChanges({ projectId, actorId, memberId: member.id }, { role: before }, { role });
    await enqueue("refit", projectId);
  });
}
