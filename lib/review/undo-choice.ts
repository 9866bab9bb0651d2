import { z } from "zod";
import { type Caller, requireFindingAccess } from "@/lib/accounts/access";
import { transaction } from "@/lib/db/engine/client";
import { findLatestVoteEvents } from "@/lib/db/votes/votes";
import { validate } from "@/lib/validate";
import { changeKeyText, NO_VOTE, setVote } from "./cast-vote";
import { lockFinding } from "./lock-finding";
import { setSkip } from "./skip-finding";

const undoInput = z.object({ key: changeKeyText, cannotTell: z.boolean() });

/**
 * Takes back the vote or the skip that the review screen sent under `key`, and puts back what was there. `cannotTell`
 * is as that screen found it. A vote that changed nothing, or has been changed since, is left alone.
 */
export async function undoChoice(caller: Caller, findingId: string, input: unknown): Promise<void> {
  const access = await requireFindingAccess(caller, findingId, "reviewer");
  const { key, cannotTell } = validate(undoInput, input);
  await transaction(async () => {
    const finding = await lockFinding(findingId);
    const [last, before] = await findLatestVoteEvents(findingId, access.reviewer.id);
    if (last?.changeKey === key) {
      const { verdict, reason, line, tags } = before ?? NO_VOTE;
      const revision = verdict ? before?.revision : undefined;
      await setVote(access, { verdict, reason, line, tags }, { finding, revision });
    }
    await setSkip(findingId, access.reviewer, { skippedAt: null, cannotTell });
  });
}
