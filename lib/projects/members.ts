import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { endInvitations } from "@/lib/accounts/end-invitations";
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

const roleOrNone = z.enum([...ROLES, "none"]);

const memberChange = z.object({
  reviewerId: rowId,
  role: roleOrNone.optional(),
  /** What the form showed. Saving that unedited must not undo what someone else has chosen since. */
  shownRole: roleOrNone.optional(),
  isExcluded: z.stringbool().optional(),
  confirmsDemotion: ticked,
});

/** Changes only what is given. Excluding someone takes their votes out of every count, and changes nothing on GitHub. */
export async function changeMember(caller: Caller, slug: string, input: unknown): Promise<void> {
  const { project, reviewer: actor } = await requireAccess(caller, slug, "maintainer");
  const { reviewerId, role, shownRole, isExcluded, confirmsDemotion } = validate(memberChange, input);
  const standing = {
    ...(role !== undefined && role !== shownRole && { role: role === "none" ? null : role }),
    ...(isExcluded !== undefined && { isExcluded }),
  };
  await changeAndRecompute(project.id, async () => {
    const participant = await findParticipant(project.id, reviewerId);
    if (!participant) throw new AppError("not_found", "That person has no part in this project.");
    requireRoleFits(participant.reviewer, standing.role ?? null);
    const endsMaintaining =
      "role" in standing && standing.role !== "maintainer" && !participant.reviewer.isOwner;
    if (endsMaintaining && reviewerId === actor.id && !confirmsDemotion)
      throw new AppError(
        "invalid_input",
        "Tick the box to confirm that you give up maintaining this project.",
      );
    await setStanding(project.id, reviewerId, standing);
    await logChanges(
      { projectId: project.id, actorId: actor.id, memberId: reviewerId },
      participant,
      standing,
    );
    if (endsMaintaining) await endInvitations({ projectId: project.id, makerId: reviewerId }, actor.id);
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
