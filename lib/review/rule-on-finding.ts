import { z } from "zod";
import { type Caller, requireFindingAccess } from "@/lib/accounts/access";
import { logChanges } from "@/lib/accounts/log-changes";
import { transaction } from "@/lib/db/engine/client";
import { updateFinding } from "@/lib/db/findings/findings";
import { renewRulingItems } from "@/lib/db/findings/inbox";
import { findRuling, NO_RULING } from "@/lib/db/findings/rulings";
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
  replaces: z
    .object({ verdict: z.enum(VERDICTS), reason: z.string().nullable() })
    .nullish()
    .describe("The ruling that the maintainer saw, or null for none. If it is another by now, it is refused"),
});

/** A ruling outranks every vote. A null verdict lifts it, and a repeat changes nothing. */
export async function ruleOnFinding(caller: Caller, findingId: string, input: unknown): Promise<void> {
  const { project, reviewer } = await requireFindingAccess(caller, findingId, "maintainer");
  const { verdict, reason, revision, replaces } = validate(rulingInput, input);
  await transaction(async () => {
    if (isAboutOlderCode(await lockFinding(findingId, revision), revision))
      throw new AppError("conflict", "The code has changed since you saw it. Reload the finding.");
    const before = await findRuling(findingId);
    if (before.ruling === verdict && before.rulingReason === (verdict && reason)) return;
    const isAsSeen =
      before.ruling === (replaces?.verdict ?? null) && before.rulingReason === (replaces?.reason ?? null);
    if (replaces !== undefined && !isAsSeen)
      throw new AppError(
        "conflict",
        "Another maintainer has just changed the ruling. Read it before you replace it.",
      );
    const ruling = { ruling: verdict, rulingReason: reason, ruledById: reviewer.id, ruledAt: new Date() };
    await updateFinding(findingId, verdict ? ruling : NO_RULING);
    await updateStatuses(project, [findingId]);

    // The log never holds the reason, which must go when its writer's account does.
    const parties = { projectId: project.id, actorId: reviewer.id, findingId };
    if (before.ruling === verdict) return logChanges(parties, {}, { rulingReason: "changed" });
    await logChanges(parties, before, { ruling: verdict });
    await renewRulingItems(findingId);
  });
}
