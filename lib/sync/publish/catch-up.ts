import { getProject, type TrackerRow } from "@/lib/db/projects/projects";
import { markIssuesSeen } from "@/lib/db/trackers/trackers";
import type { Github } from "@/lib/github/client";
import { GithubError } from "@/lib/github/failure";
import { fetchIssuePage } from "@/lib/github/issues";
import { IssueImporter } from "@/lib/ingest/issues/issue-importer";
import { accept } from "@/lib/ingest/issues/trust";
import { confirmTracker } from "@/lib/sync/confirm-tracker";
import { takePage } from "@/lib/sync/take-issues";

const PAGE_SIZE = 25;

/** Allows for GitHub's clock. */
const OVERLAP_MS = 15 * 60_000;

/** Imports the issues that are newer than the last sweep. One whose filing got no answer then joins its finding. */
export async function catchUp(github: Github, tracker: TrackerRow, author: string): Promise<void> {
  const project = await getProject(tracker.projectId);
  const since = (tracker.sweptAt?.getTime() ?? 0) - OVERLAP_MS;
  let after: string | null = null;
  do {
    const readAt = new Date();
    const page = await fetchIssuePage(github, tracker.name, { size: PAGE_SIZE, after, direction: "DESC" });
    await confirmTracker(tracker, page.repository);
    if (page.unreadable > 0)
      throw new GithubError("no-answer", "GitHub left out a recent issue, which could be one of these.");
    await markIssuesSeen(
      project.id,
      page.issues.map(({ issue }) => issue.number),
    );
    await takePage(github, new IssueImporter(project), { ...project, tracker }, { page, readAt });
    after = page.hasNextPage && (page.lastCreatedAt?.getTime() ?? 0) >= since ? page.endCursor : null;
  } while (after);
  // A sweep that began before the author was trusted holds their issues back.
  await accept(project.id, { author });
}
