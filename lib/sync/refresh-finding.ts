import { findFinding } from "@/lib/db/findings/findings";
import { getProject } from "@/lib/db/projects/projects";
import { serverGithub } from "@/lib/github/client";
import { isMissing } from "@/lib/github/failure";
import { fetchIssue } from "@/lib/github/issues";
import { IssueImporter } from "@/lib/ingest/issues/issue-importer";
import { concealTracker, confirmTracker, markIssueGone } from "./confirm-tracker";
import { takeIssues } from "./take-issues";

/** Reads one finding's issue and reactions again. */
export async function refreshFinding(findingId: string, signal?: AbortSignal): Promise<void> {
  const finding = await findFinding(findingId);
  const project = finding && (await getProject(finding.projectId));
  if (!finding?.number || project?.tracker?.name !== finding.tracker || project.archivedAt) return;
  const { tracker } = project;
  const github = serverGithub(signal);
  const readAt = new Date();
  try {
    const { repository, ...issue } = await fetchIssue(github, {
      tracker: tracker.name,
      number: finding.number,
    });
    await confirmTracker(tracker, repository);
    await takeIssues(new IssueImporter(project), project, tracker.name, [issue], readAt);
  } catch (error) {
    if (isMissing(error, "repository")) throw await concealTracker(tracker);
    if (!isMissing(error, "issue")) throw error;
    await markIssueGone(github, tracker, findingId);
  }
}
