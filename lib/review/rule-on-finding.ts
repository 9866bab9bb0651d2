import { z } from "zod";
import { type Caller, requireFindingAccess } from "@/lib/accounts/access";
import { transaction } from "@/lib/db/engine/client";
import { updateFinding } from "@/lib/db/findings/findings";
import { VERDICTS } from "@/lib/finding/verdict";
import { updateStatuses } from "@/lib/projects/consensus/update-statuses";
import { validate } from "@/lib/validate";
import { reasonText } from "./cast-vote";

export const rulingInput = z.object({ verdict: z.enum(VERDICTS).nullable(), reason: reasonText });

/** A ruling outranks every vote. A null verdict lifts it. */
export async function ruleOnFinding(caller: Caller, findingId: string, input: unknown): Promise<void> {
  const { project } = await requireFindingAccess(caller, findingId, "maintainer");
  const { verdict, reason } = validate(rulingInput, input);
  await transaction(async () => {
    await updateFinding(findingId, { ruling: verdict, rulingReason: verdict && reason });
    await updateStatuses(project, [findingId]);
  });
}
