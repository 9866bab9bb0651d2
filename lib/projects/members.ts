import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { rowId, ticked } from "@/lib/accounts/form-values";
import { logChanges } from "@/lib/accounts/log-changes";
import { requireRoleFits } from "@/lib/accounts/models";
import { raiseRole } from "@/lib/accounts/raise-role";
import { ensureGithubReviewers } from "@/lib/db/people/reviewers";
import { findParticipant, setStanding } from "@/lib/db/projects/participants";
import { AppError } from "@/lib/errors";
import { ROLES } from "@/lib/finding/role";
import { serverGithub } from "@/lib/github/client";
import { fetchUser } from "@/lib/github/users";
import { validate } from "@/lib/validate";
import { changeAndRecompute } from "./consensus/recompute";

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
  requireRoleFits(participant.reviewer, standing.role);
  await changeAndRecompute(project.id, async () => {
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
  await changeAndRecompute(project.id, async () => {
    for (const reviewer of reviewers.values())
      await raiseRole({ projectId: project.id, actorId: actor.id }, reviewer, role);
  });
}
