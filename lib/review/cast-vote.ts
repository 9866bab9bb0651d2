import { z } from "zod";
import { type Access, type Caller, requireFindingAccess } from "@/lib/accounts/access";
import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import { lockFindings } from "@/lib/db/findings/statuses";
import { findVote, type VoteRow } from "@/lib/db/votes/votes";
import { storable } from "@/lib/finding/text";
import { VERDICTS } from "@/lib/finding/verdict";
import { validate } from "@/lib/validate";
import { recordVotes } from "./record-votes";

export const reasonText = z
  .string()
  .trim()
  .max(2000)
  .nullish()
  .transform((text) => (text ? storable(text) : null));

export const voteInput = z.object({
  verdict: z.enum(VERDICTS),
  reason: reasonText,
  line: z.int32().positive().nullable().default(null),
});

type Choice = Pick<VoteRow, "verdict" | "reason" | "line">;

export async function castVote(caller: Caller, findingId: string, input: unknown): Promise<Choice> {
  const access = await requireFindingAccess(caller, findingId, "reviewer");
  return setVote(access, findingId, validate(voteInput, input));
}

export async function withdrawVote(caller: Caller, findingId: string): Promise<Choice> {
  const access = await requireFindingAccess(caller, findingId, "reviewer");
  return setVote(access, findingId, { verdict: null, reason: null, line: null });
}

/** The vote, its history row and its jobs commit together. Repeating a choice changes nothing. */
function setVote({ project, reviewer }: Access<"reviewer">, findingId: string, choice: Choice) {
  return transaction(async () => {
    const [locked] = await lockFindings([findingId]);
    const previous = await findVote(findingId, reviewer.id);
    if (!locked || isSameChoice(previous, choice)) return choice;

    // It stays unpushed even with no issue yet: a saved page may join one later.
    const isUnpushed = reviewer.githubId !== null;
    const next = { ...choice, origin: "here", changedAt: new Date(), isUnpushed } as const;
    await recordVotes(project, [{ finding: locked, reviewerId: reviewer.id, previous, next }]);
    if (isUnpushed && project.tracker) await enqueue("push", reviewer.id);
    return choice;
  });
}

/** Someone who holds two verdicts on GitHub has no vote until they choose. */
export const holdsTwoVerdicts = (vote: VoteRow): boolean =>
  vote.verdict === null && !vote.isUnpushed && vote.agreed.length > 1;

function isSameChoice(previous: VoteRow | null, { verdict, reason, line }: Choice): boolean {
  if (!previous) return verdict === null;
  if (previous.isStale || holdsTwoVerdicts(previous)) return false;
  return previous.verdict === verdict && previous.reason === reason && previous.line === line;
}
