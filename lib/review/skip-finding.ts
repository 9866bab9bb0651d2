import { z } from "zod";
import { type Caller, requireAccess, requireFindingAccess } from "@/lib/accounts/access";
import type { Reviewer } from "@/lib/db/people/reviewers";
import { clearSkips, saveVisit } from "@/lib/db/votes/visits";
import { findVote } from "@/lib/db/votes/votes";
import { validate } from "@/lib/validate";

export const skipInput = z.object({ cannotTell: z.boolean().default(false) });

/** Takes the finding out of the reviewer's queue. "Cannot tell" also brings it closer to an expert. */
export async function skipFinding(caller: Caller, findingId: string, input: unknown): Promise<void> {
  const { reviewer } = await requireFindingAccess(caller, findingId, "reviewer");
  const { cannotTell } = validate(skipInput, input);
  await setSkip(findingId, reviewer, { skippedAt: new Date(), cannotTell, servedAt: null });
}

export async function unskipFinding(caller: Caller, findingId: string): Promise<void> {
  const { reviewer } = await requireFindingAccess(caller, findingId, "reviewer");
  await setSkip(findingId, reviewer, { skippedAt: null, cannotTell: false });
}

export async function unskipAll(caller: Caller, slug: string): Promise<void> {
  const { project, reviewer } = await requireAccess(caller, slug, "reviewer");
  await clearSkips(project.id, reviewer.id);
}

/** Someone whose vote stands, perhaps from another tab, can tell. A model calls no expert. */
export async function setSkip(
  findingId: string,
  { id: reviewerId, isModel }: Reviewer,
  skip: { skippedAt: Date | null; cannotTell: boolean; servedAt?: null },
): Promise<void> {
  const vote = await findVote(findingId, reviewerId);
  const hasVoted = Boolean(vote?.verdict && !vote.isStale);
  await saveVisit(
    { findingId, reviewerId },
    { ...skip, cannotTell: skip.cannotTell && !hasVoted && !isModel },
  );
}
