import { z } from "zod";
import { type Caller, requireFindingAccess } from "@/lib/accounts/access";
import { transaction } from "@/lib/db/engine/client";
import { updateFinding } from "@/lib/db/findings/findings";
import { AppError } from "@/lib/errors";
import { isAboutOlderCode } from "@/lib/finding/revisions";
import { VERDICTS } from "@/lib/finding/verdict";
import { updateStatuses } from "@/lib/projects/consensus/update-statuses";
import { validate } from "@/lib/validate";
import { reasonText } from "./cast-vote";
import { lockFinding, seenRevision } from "./lock-finding";

export const rulingInput = z.object({
  verdict: z.enum(VERDICTS).nullable(),
  reason: reasonText,
  revision: seenRevision.describe(
    "The one that the maintainer saw. If the code has changed since, it is refused",
  ),
});

/** A ruling outranks every vote. A null verdict lifts it. */
export async function ruleOnFinding(caller: Caller, findingId: string, input: unknown): Promise<void> {
  const { project } = await requireFindingAccess(caller, findingId, "maintainer");
  const { verdict, reason, revision } = validate(rulingInput, input);
  await transaction(async () => {
    if (isAboutOlderCode(await lockFinding(findingId, revision), revision))
      throw new AppError("conflict", "The code has changed since you saw it. Reload the finding.");
    await updateFinding(findingId, { ruling: verdict, rulingReason: verdict && reason });
    await updateStatuses(project, [findingId]);
  });
}
