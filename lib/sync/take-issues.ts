import type { Project } from "@/lib/db/projects/projects";
import { entryOrFailure, issueEntry } from "@/lib/formats/entries";
import type { TrackedIssue } from "@/lib/github/issues";
import type { IssueImporter } from "@/lib/ingest/issues/issue-importer";
import { pullReactions } from "./pull-reactions";

/** Stores issues that GitHub gave at `readAt`, and then their reactions. */
export async function takeIssues(
  importer: IssueImporter,
  project: Project,
  tracker: string,
  issues: TrackedIssue[],
  readAt: Date,
) {
  for (const { issue } of issues)
    await importer.add(entryOrFailure(`${tracker}#${issue.number}`, () => issueEntry(issue)));
  await importer.flush();
  await pullReactions(project, tracker, issues, readAt);
}
