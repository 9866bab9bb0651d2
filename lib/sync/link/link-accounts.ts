// One person with a local account and a GitHub account would otherwise have two votes.
import { z } from "zod";
import { type Caller, requireSession } from "@/lib/accounts/access";
import { logChanges } from "@/lib/accounts/log-changes";
import { groupBy } from "@/lib/collections";
import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import { lockFindings } from "@/lib/db/findings/statuses";
import { endLinkOffers } from "@/lib/db/people/credentials";
import { applyReveals, findDoubleVotes, lockReviewers, mergeReviewers } from "@/lib/db/people/merge";
import { findReviewer, type Reviewer } from "@/lib/db/people/reviewers";
import { getProject } from "@/lib/db/projects/projects";
import { markVotesUnpushed, retryPushesOf } from "@/lib/db/trackers/pushes";
import { countVotesBy, type VoteRow } from "@/lib/db/votes/votes";
import { AppError } from "@/lib/errors";
import { olderRevision, recordVotes } from "@/lib/review/record-votes";
import { validate } from "@/lib/validate";
import { mergeVotes } from "./merge-votes";

const isLocal = (reviewer?: Reviewer | null): reviewer is Reviewer =>
  reviewer?.githubId === null && !reviewer.isDeleted;

async function offeredAccount(caller: Caller): Promise<Reviewer | null> {
  requireSession(caller);
  const local = caller.linkOffer === undefined ? null : await findReviewer({ id: caller.linkOffer });
  return isLocal(local) ? local : null;
}

const noOffer = () =>
  new AppError(
    "conflict",
    "There is no account to link. Sign in as the local account, and then with GitHub.",
  );

/** Null if this session has no offer. */
export async function viewLinkOffer(caller: Caller) {
  const local = await offeredAccount(caller);
  if (!local) return null;
  return { localName: local.name, login: requireSession(caller).name, votes: await countVotesBy(local.id) };
}

/** Returns the local account, which this browser may still go back to. */
export async function declineLink(caller: Caller): Promise<Reviewer> {
  const local = await offeredAccount(caller);
  if (!local) throw noOffer();
  await endLinkOffers(local.id);
  return local;
}

const confirmation = z.object({
  confirmsPublic: z.literal(
    "true",
    "Tick the box to confirm that your earlier votes become public reactions.",
  ),
});

export async function linkAccounts(caller: Caller, input: unknown): Promise<void> {
  const githubId = requireSession(caller).id;
  const localId = (await offeredAccount(caller))?.id;
  if (localId === undefined) throw noOffer();
  validate(confirmation, input);
  await transaction(async () => {
    const both = await lockReviewers([localId, githubId]);
    const [local, github] = [localId, githubId].map((id) => both.find((reviewer) => reviewer.id === id));
    if (!isLocal(local) || !github) throw noOffer();
    const doubles = await findDoubleVotes(localId, githubId);
    await markVotesUnpushed(localId);
    const projectIds = await mergeReviewers(local, github);
    for (const [projectId, votes] of groupBy(doubles, (vote) => vote.projectId))
      await recordMerged(projectId, votes, localId);
    await applyReveals(localId);
    for (const projectId of projectIds) {
      await logChanges(
        { projectId, actorId: localId, memberId: localId },
        { isLinked: false },
        { isLinked: true },
      );
      await enqueue("recompute", projectId);
    }
    await endLinkOffers(localId);
    await retryPushesOf(localId);
  });
}

async function recordMerged(projectId: number, doubles: VoteRow[], localId: number): Promise<void> {
  const pairs = groupBy(doubles, (vote) => vote.findingId);
  const changes = (await lockFindings([...pairs.keys()])).flatMap((finding) => {
    const pair = pairs.get(finding.id) ?? [];
    const [local, github] = pair[0]?.reviewerId === localId ? pair : pair.toReversed();
    if (!local || !github) return [];
    const next = mergeVotes(local, github);
    const revision = next.isStale ? olderRevision(finding) : undefined;
    return { finding, reviewerId: localId, previous: local, next, revision };
  });
  await recordVotes(await getProject(projectId), changes);
}
