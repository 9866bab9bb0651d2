// A project tied to a tracker on the fake GitHub, and short words for what people and jobs do to it.

import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { findProject } from "@/lib/db/projects/projects";
import { reviewersWithDuePushes } from "@/lib/db/trackers/pushes";
import { countedVotesOn } from "@/lib/db/votes/counted";
import { VERDICT_REACTIONS } from "@/lib/finding/verdict";
import { addGithubMember } from "@/lib/projects/members";
import { castVote, withdrawVote } from "@/lib/review/cast-vote";
import { viewFinding } from "@/lib/review/view-finding";
import { importTracker } from "@/lib/sync/import-tracker";
import { previewWrites, turnWritesOn } from "@/lib/sync/labels/switch-writes";
import { pushVotes } from "@/lib/sync/push-votes";
import { sweepTracker } from "@/lib/sync/sweep-tracker";
import { github, pass } from "./github";
import { issueBody, loopOf, TRACKER } from "./issues";
import { findingsOf } from "./site";

export const { bug: BUG, mitigated: MITIGATED, desirable: DESIRABLE } = VERDICT_REACTIONS;

export function addIssues(repository, count, fields = {}) {
  const first = repository.issues.length + 1;
  return Array.from({ length: count }, (_, index) =>
    repository.addIssue({ body: issueBody({ code: loopOf(first + index) }), ...fields }),
  );
}

export const operations = (requests = github.requests) => requests.map(({ operation }) => operation);

/** Pushes every vote that is due, as the jobs would. */
export async function push(signal?: AbortSignal) {
  for (const reviewerId of await reviewersWithDuePushes()) while (await pushVotes(reviewerId, signal));
}

/** Votes, or withdraws when `verdict` is null. */
export const vote = (caller, id, verdict) =>
  verdict ? castVote(caller, id, { verdict }) : withdrawVote(caller, id);

/** The votes that count, as verdicts by name. */
export const votesOn = async (id) =>
  Object.fromEntries((await countedVotesOn([id])).map(({ name, verdict }) => [name, verdict]));

export const ownVote = async (caller, id) => (await viewFinding(caller, id)).own;

/** `prepare` gets the issues before the import. The import's requests are cleared from the log. */
export async function makeTracker({
  count = 2,
  labels = [],
  isPrivate = false,
  prepare = (_issues) => {},
} = {}) {
  const repository = github.addRepository(TRACKER, { isPrivate });
  const issues = addIssues(repository, count, { labels });
  prepare(issues);
  const owner = await ownerCaller();
  const slug = await importTracker(owner, { source: TRACKER, confirmsPublic: !isPrivate });
  const { id: projectId } = await findProject({ slug });
  const ids = (await findingsOf(slug)).map(({ id }) => id);
  github.requests.length = 0;
  pass(10);
  return {
    ...{ repository, issues, issue: issues[0], ids, id: ids[0], owner, slug, projectId },
    sweep: (options = {}) => {
      pass(1);
      return sweepTracker(projectId, options);
    },
    project: () => findProject({ slug }),
    finding: (id = ids[0]) => db().finding.findUnique({ where: { id } }),
    nameExperts: async (...logins) => {
      for (const login of logins)
        await addGithubMember(owner, slug, { login: github.user(login).login, role: "expert" });
    },
    allowWrites: async () => turnWritesOn(owner, slug, await previewWrites(owner, slug)),
  };
}
