import { z } from "zod";
import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import { accountKindOf } from "@/lib/db/people/account-kind";
import { listApiTokens } from "@/lib/db/people/credentials";
import { findPersonalData } from "@/lib/db/people/personal-data";
import { anonymizeReviewer, setHidesFromBoard } from "@/lib/db/people/reviewers";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/validate";
import { type Caller, requireSession } from "./access";
import { endInvitations } from "./end-invitations";
import { ticked } from "./form-values";
import { viewPassword } from "./passwords";
import { readableProjects } from "./readable-projects";

export type OwnAccount = Awaited<ReturnType<typeof viewAccount>>;

export async function viewAccount(caller: Caller) {
  const reviewer = requireSession(caller);
  const { name, isOwner, hidesFromBoard } = reviewer;
  return {
    name,
    account: accountKindOf(reviewer),
    isOwner,
    hidesFromBoard,
    projects: (await readableProjects(caller)).flatMap(({ slug, role }) => (role ? [{ slug, role }] : [])),
    tokens: await listApiTokens(reviewer.id),
  };
}

export async function exportAccount(caller: Caller) {
  const { projects: _, ...account } = await viewAccount(caller);
  const { id, githubId } = requireSession(caller);
  const passwordSetAt = (await viewPassword(caller))?.setAt ?? null;
  const data = {
    ...account,
    githubId: githubId && Number(githubId),
    passwordSetAt,
    ...(await findPersonalData(id)),
  };
  return {
    fileName: "vetboard-account.json",
    contentType: "application/json",
    text: JSON.stringify(data, null, 2),
  };
}

export async function changeBoardVisibility(caller: Caller, input: unknown): Promise<void> {
  const reviewer = requireSession(caller);
  const { hidden } = validate(z.object({ hidden: ticked }), input);
  await setHidesFromBoard(reviewer.id, hidden);
}

/** The votes stay, anonymous. Nothing is pushed to GitHub. */
export async function deleteAccount(caller: Caller, input: unknown): Promise<void> {
  const reviewer = requireSession(caller);
  if (reviewer.isOwner) throw new AppError("conflict", "The owner's account cannot be deleted.");
  const { name } = validate(z.object({ name: z.string().trim().normalize() }), input);
  if (name !== reviewer.name) throw new AppError("invalid_input", `Type “${reviewer.name}” to confirm.`);
  const privateProjects = (await readableProjects(caller)).filter(({ isPublic }) => !isPublic);
  await transaction(async () => {
    await endInvitations({ makerId: reviewer.id }, reviewer.id);
    await anonymizeReviewer(reviewer);
    // A finding that waited only for this member's vote now needs an expert.
    for (const { id } of privateProjects) await enqueue("recompute", id);
  });
}
