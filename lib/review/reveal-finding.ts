import { type Caller, requireFindingAccess } from "@/lib/accounts/access";
import { findVisit, saveVisit } from "@/lib/db/votes/visits";
import { AppError } from "@/lib/errors";

/** Shows the votes, consensus and reading without a vote. A later first vote is then known not to be blind. */
export async function revealFinding(caller: Caller, findingId: string): Promise<void> {
  const { reviewer } = await requireFindingAccess(caller, findingId, "reviewer", "to read");
  if (reviewer.isModel) throw new AppError("forbidden", "A model never sees results.");
  const key = { findingId, reviewerId: reviewer.id };
  if (!(await findVisit(key))?.revealedAt) await saveVisit(key, { revealedAt: new Date() });
}
