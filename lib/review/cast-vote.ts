import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { type Access, type Caller, requireFindingAccess } from "@/lib/accounts/access";
import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import type { LockedFinding } from "@/lib/db/findings/statuses";
import { countedVotesOn } from "@/lib/db/votes/counted";
import { deleteSuggestion } from "@/lib/db/votes/suggestions";
import { lockVote, type VoteRow } from "@/lib/db/votes/votes";
import { isAboutOlderCode } from "@/lib/finding/revisions";
import { isSettledStatus } from "@/lib/finding/status";
import { chooseTags, requireKnownTags } from "@/lib/finding/tags";
import { storable } from "@/lib/finding/text";
import { VERDICTS } from "@/lib/finding/verdict";
import { validate } from "@/lib/validate";
import { lockFinding, seenRevision } from "./lock-finding";
import { recordVotes, type VoteChange } from "./record-votes";
import { confidenceInput, suggestVerdict } from "./suggest-verdict";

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
  tags: z
    .array(z.string().max(200))
    .max(100)
    .nullish()
    .describe("Names of the project's tags, which say why"),
  revision: seenRevision.describe(
    "The one that the voter saw. If the code has changed since, the vote is stale",
  ),
});

export const changeKeyText = z.string().regex(/^\w{1,64}$/, "That is not the key of a change.");

type Choice = Pick<VoteRow, "verdict" | "reason" | "line" | "tags">;

export const NO_VOTE: Choice = { verdict: null, reason: null, line: null, tags: [] };

/** With a `revision`, the answer also says whether the vote is stale. `key` lets `undoChoice` take it back. */
export async function castVote(caller: Caller, findingId: string, input: unknown, key?: string | null) {
  const access = await requireFindingAccess(caller, findingId, "reviewer");
  const { revision, tags, ...given } = validate(voteInput, input);
  const { project, reviewer } = access;
  if (reviewer.isModel)
    return suggestVerdict(
      findingId,
      reviewer.id,
      { ...given, ...validate(confidenceInput, input) },
      revision,
    );
  // Only a token's is refused. An open page may offer a tag that has since gone, which must not cost the vote.
  if (caller.scope) requireKnownTags(project.tags, tags ?? []);
  const choice = { ...given, tags: chooseTags(project.tags, tags ?? []) };
  const changeKey = key ? validate(changeKeyText, key) : undefined;
  return transaction(async (): Promise<Choice & { isStale?: boolean }> => {
    const finding = await lockFinding(findingId, revision);
    await setVote(access, choice, { finding, revision, changeKey });
    return revision === undefined ? choice : { ...choice, isStale: isAboutOlderCode(finding, revision) };
  });
}

export async function withdrawVote(caller: Caller, findingId: string): Promise<Choice> {
  const access = await requireFindingAccess(caller, findingId, "reviewer");
  if (access.reviewer.isModel) await deleteSuggestion(findingId, access.reviewer.id);
  else await transaction(async () => setVote(access, NO_VOTE, { finding: await lockFinding(findingId) }));
  return NO_VOTE;
}

/** In the caller's transaction, so that the vote, its history and its jobs commit together. A repeat changes nothing. */
export async function setVote(
  { project, reviewer }: Access<"reviewer">,
  choice: Choice,
  about: Pick<VoteChange, "finding" | "revision" | "changeKey">,
): Promise<void> {
  const { finding, revision } = about;
  const previous = await lockVote(finding.id, reviewer.id);
  if (isSameChoice(previous, choice, isAboutOlderCode(finding, revision))) return;
  if (previous?.isProvisional && (await wasSettledAfter(finding, previous))) previous.isProvisional = false;

  // It stays unpushed even with no issue yet: a saved page may join one later.
  const isUnpushed = reviewer.githubId !== null;
  const next = { ...choice, origin: "here", changedAt: new Date(), isUnpushed } as const;
  await recordVotes(project, [{ ...about, reviewerId: reviewer.id, previous, next }]);
  if (isUnpushed && project.tracker) await enqueue("push", reviewer.id);
}

/** Anyone may read a settled verdict. A vote that is changed after others have given one is no slip. */
async function wasSettledAfter(finding: LockedFinding, { reviewerId, firstAt }: VoteRow): Promise<boolean> {
  if (!isSettledStatus(finding.status) || !firstAt) return false;
  const others = (await countedVotesOn([finding.id])).filter((vote) => vote.reviewerId !== reviewerId);
  return finding.ruling !== null || others.some(({ changedAt }) => changedAt > firstAt);
}

/** Someone who holds two verdicts on GitHub has no vote until they choose. */
export const holdsTwoVerdicts = (vote: VoteRow): boolean =>
  vote.verdict === null && !vote.isUnpushed && vote.agreed.length > 1;

function isSameChoice(
  previous: VoteRow | null,
  { verdict, reason, line, tags }: Choice,
  isStale: boolean,
): boolean {
  if (!previous) return verdict === null;
  if (previous.isStale !== isStale || holdsTwoVerdicts(previous)) return false;
  const hasSameTags = isDeepStrictEqual(previous.tags, tags);
  return previous.verdict === verdict && previous.reason === reason && previous.line === line && hasSameTags;
}
