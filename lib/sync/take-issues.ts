import type { Project, TrackerRow } from "@/lib/db/projects/projects";
import { entryOrFailure, issueEntry } from "@/lib/formats/entries";
import type { Github } from "@/lib/github/client";
import { isMissing } from "@/lib/github/failure";
import { fetchIssue, type IssuePage, type TrackedIssue } from "@/lib/github/issues";
import type { IssueImporter } from "@/lib/ingest/issues/issue-importer";
import { confirmTracker } from "./confirm-tracker";
import { pullReactions } from "./pull-reactions";

/** Stores issues that GitHub gave at `readAt`, and then their reactions. Returns what `pullReactions` does. */
export async function takeIssues(
  importer: IssueImporter,
  project: Project,
  tracker: string,
  issues: TrackedIssue[],
  readAt: Date,
): Promise<number[]> {
  for (const { issue } of issues)
    await importer.add(entryOrFailure(`${tracker}#${issue.number}`, () => issueEntry(issue)));
  await importer.flush();
  return pullReactions(project, tracker, issues, readAt);
}

/** The same for a page of the tracker. No vote is withdrawn until its issue has been read again, alone. */
export async function takePage(
  github: Github,
  importer: IssueImporter,
  project: Project & { tracker: TrackerRow },
  { page, readAt }: { page: IssuePage; readAt: Date },
): Promise<void> {
  const { tracker } = project;
  await confirmTracker(tracker, page.repository);
  for (const number of await takeIssues(importer, project, tracker.name, page.issues, readAt)) {
    const rereadAt = new Date();
    try {
      const { repository, ...issue } = await fetchIssue(github, { tracker: tracker.name, number });
      await confirmTracker(tracker, repository);
      await pullReactions(project, tracker.name, [issue], rereadAt);
    } catch (error) {
      if (!isMissing(error, "issue")) throw error;
    }
  }
}
