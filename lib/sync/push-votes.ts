import { githubTokenOf } from "@/lib/auth/github-token";
import { enqueue } from "@/lib/db/engine/jobs";
import { withLease } from "@/lib/db/engine/leases";
import { findReviewer, type Reviewer } from "@/lib/db/people/reviewers";
import { type DuePush, nextDuePush, postponePushes, soonestRetry } from "@/lib/db/trackers/pushes";
import { findVote } from "@/lib/db/votes/votes";
import { Github } from "@/lib/github/client";
import { failedWith, GithubError } from "@/lib/github/failure";
import { PUSH_PROBLEMS, type PushProblem } from "@/lib/github/push-problems";
import { TrackerReplacedError } from "./confirm-tracker";
import { pushVote } from "./push-vote";

/** After this many, the reviewer goes to the back of the line, so that one backlog holds nobody up. */
const VOTES_A_TURN = 5;
const QUICK_RETRY_SECONDS = 3;

type Obstacle = { problem: PushProblem; retryAt?: Date };

/** Pushes some of a reviewer's waiting votes with their own token, oldest first. True if more may be waiting. */
export function pushVotes(reviewerId: number, stop?: AbortSignal): Promise<boolean> {
  const takeTurn = async (signal: AbortSignal) => {
    for (let count = 0; count < VOTES_A_TURN; count++) {
      const push = await nextDuePush(reviewerId);
      const reviewer = push && (await findReviewer({ id: reviewerId }));
      if (!push || !reviewer) {
        await comeBackIfSoon(reviewerId);
        return false;
      }
      const obstacle = await attempt(reviewer, push, signal);
      if (obstacle) await postpone(reviewerId, push, obstacle);
    }
    await enqueue("push", reviewerId);
    return true;
  };
  return withLease(`push:${reviewerId}`, takeTurn, stop);
}

async function attempt(
  reviewer: Reviewer,
  push: DuePush,
  signal: AbortSignal,
  rejected?: string,
): Promise<Obstacle | null> {
  let token: string | null = null;
  try {
    token = reviewer.userId && (await githubTokenOf(reviewer.userId, { renew: rejected !== undefined }));
    if (!token || token === rejected) return { problem: "bad-token" };
    const problem = await pushVote(new Github(token, String(reviewer.id), signal), reviewer, push);
    return problem && { problem };
  } catch (error) {
    // GitHub may think that a token has expired before our clock does.
    if (failedWith(error, "bad-token") && token && rejected === undefined)
      return attempt(reviewer, push, signal, token);
    if (error instanceof GithubError) return { problem: error.kind, retryAt: error.details.retryAt };
    if (error instanceof TrackerReplacedError) return { problem: "replaced" };
    throw error;
  }
}

async function postpone(
  reviewerId: number,
  { findingId, projectId }: DuePush,
  { problem, retryAt }: Obstacle,
): Promise<void> {
  const { reach, retryMinutes } = PUSH_PROBLEMS[problem];
  const isFirstHiccup = problem === "no-answer" && !(await findVote(findingId, reviewerId))?.pushProblem;
  const pushAfter =
    retryAt ?? new Date(Date.now() + (isFirstHiccup ? QUICK_RETRY_SECONDS : retryMinutes * 60) * 1000);
  const heldUp = { issue: { findingId }, tracker: { projectId }, token: {} }[reach];
  await postponePushes({ reviewerId, ...heldUp }, { pushProblem: problem, pushAfter });
}

/** Every turn ends with this, since a delayed job is dropped while another delayed one for the reviewer is waiting. */
async function comeBackIfSoon(reviewerId: number): Promise<void> {
  const seconds = Math.ceil((((await soonestRetry(reviewerId))?.getTime() ?? Infinity) - Date.now()) / 1000);
  // A long delay would keep a shorter one from being queued, so longer waits are left to the minute's tick.
  if (seconds <= 10) await enqueue("push", reviewerId, Math.max(1, seconds + 1));
}
