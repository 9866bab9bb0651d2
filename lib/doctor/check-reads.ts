// Each kind of query that Vetboard sends, through the very functions that sync uses. Nothing that is read is stored.
import type { TrackerRow } from "@/lib/db/projects/projects";
import { summarizePushes } from "@/lib/db/trackers/pushes";
import type { Github } from "@/lib/github/client";
import { fetchIssueState, findLabel, hasCommentWith } from "@/lib/github/issue-state";
import { fetchIssue, fetchOwnReactions } from "@/lib/github/issues";
import { describeProblem } from "@/lib/github/push-problems";
import { fetchMoreReactions } from "@/lib/github/reactions";
import { fetchRepository } from "@/lib/github/repository";
import { fetchSource } from "@/lib/github/source";
import { TrackerReplacedError } from "@/lib/sync/confirm-tracker";
import { LARGEST_PAGE, PageReader } from "@/lib/sync/page-reader";
import { type Check, failed, tryGithub, warning } from "./check";

export function checkRepository(github: Github, tracker: TrackerRow): Promise<Check> {
  const name = `Tracker ${tracker.name}`;
  return tryGithub(name, async () => {
    const { databaseId, isArchived, isPrivate } = await fetchRepository(github, tracker.name);
    if (BigInt(databaseId) !== tracker.githubId)
      return failed(name, "The name leads elsewhere.", new TrackerReplacedError(tracker.name).message);
    if (isArchived)
      return warning(name, "It is archived, so nothing can be written.", "Unarchive it on GitHub.");
    return `It is ${isPrivate ? "private" : "public"}, and the one that was imported.`;
  });
}

export async function* checkReads(github: Github, { name: tracker }: TrackerRow): AsyncGenerator<Check> {
  let number: number | undefined;
  const pageCheck = "Reading a page of issues";
  yield await tryGithub(pageCheck, async () => {
    const pages = new PageReader(github, tracker, LARGEST_PAGE);
    const { page } = await pages.read(null);
    number = page.issues[0]?.issue.number;
    if (number === undefined)
      return warning(
        pageCheck,
        "The tracker has none, so no single issue was read.",
        "Run this again once it has one.",
      );
    if (pages.size === LARGEST_PAGE) return `${page.issues.length} of ${page.total}, with their reactions.`;
    return warning(
      pageCheck,
      `GitHub gave only pages of ${pages.size} in time.`,
      "Sweeps adapt to that, but use more of the rate limit.",
    );
  });
  yield await tryGithub("Reading labels", async () => void (await findLabel(github, tracker, "fresh")));
  yield await tryGithub(
    "Reading source",
    async () => void (await fetchSource(github, { repository: tracker, commit: "HEAD" }, ["/", "README.md"])),
  );
  if (number === undefined) return;

  const address = { tracker, number };
  yield await tryGithub("Reading one issue's reactions", async () => {
    await fetchIssue(github, address);
    await fetchMoreReactions(github, (await fetchOwnReactions(github, address)).issueId, null);
    return `#${address.number}`;
  });
  yield await tryGithub("Reading one issue's history and comments", async () => {
    await hasCommentWith(github, (await fetchIssueState(github, address)).id, "");
    return `#${address.number}`;
  });
}

/** Reviewers react with their own tokens, so only what became of their votes can show whether those work. */
export async function checkPushes({ projectId }: TrackerRow): Promise<Check[]> {
  return (await summarizePushes(projectId)).flatMap(({ problem, name, count }) => {
    if (!problem) return [];
    const { cause, remedy } = describeProblem(problem);
    return warning(`Votes by @${name}`, `${count} did not reach GitHub. ${cause}`, `For them: ${remedy}`);
  });
}
