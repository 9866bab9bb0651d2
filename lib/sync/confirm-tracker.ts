import { logChanges } from "@/lib/accounts/log-changes";
import { transaction } from "@/lib/db/engine/client";
import { updateFinding } from "@/lib/db/findings/findings";
import {
  getProject,
  type ProjectWithTracker,
  type TrackerRow,
  updateProject,
} from "@/lib/db/projects/projects";
import { updateTracker } from "@/lib/db/trackers/trackers";
import { AppError } from "@/lib/errors";
import type { Github } from "@/lib/github/client";
import { fetchRepository, type RepositoryFacts } from "@/lib/github/repository";

export class TrackerReplacedError extends AppError {
  constructor(name: string) {
    super(
      "conflict",
      `${name} is now a different repository from the one that was imported, so sync has stopped. If the tracker was renamed, the site's owner can import it under its new name. If it was deleted, they can import ${name} into a new project, which unties the old one.`,
    );
  }
}

/** Every answer about the tracker passes through here before anything is stored or written. */
export async function confirmTracker(
  tracker: TrackerRow,
  { databaseId, isPrivate, isArchived }: RepositoryFacts,
): Promise<void> {
  if (BigInt(databaseId) !== tracker.githubId) throw new TrackerReplacedError(tracker.name);
  if (isPrivate === tracker.isPrivate && isArchived === tracker.isArchived) return;
  await recordFacts(tracker, { isPrivate, isArchived });
}

/** Every token can see a public repository, so one that GitHub hides has turned private or is gone. */
export async function concealTracker(tracker: TrackerRow): Promise<AppError> {
  await recordFacts(tracker, { isPrivate: true, isArchived: tracker.isArchived });
  return new AppError(
    "not_found",
    `${tracker.name} was deleted, or is private and GITHUB_TOKEN cannot read it.`,
  );
}

/** An issue that GitHub cannot find is gone only if the repository that lacks it is still the tracker. */
export async function markIssueGone(github: Github, tracker: TrackerRow, findingId: string): Promise<void> {
  await confirmTracker(tracker, await fetchRepository(github, tracker.name));
  await updateFinding(findingId, { issueState: "gone" });
}

function recordFacts(tracker: TrackerRow, { isPrivate, isArchived }: Omit<RepositoryFacts, "databaseId">) {
  return transaction(async () => {
    await updateTracker(tracker.projectId, { isPrivate, isArchived });
    if (!isPrivate || tracker.isPrivate) return;
    const { projectId } = tracker;
    await logChanges({ projectId, actorId: null }, await getProject(projectId), { isPublic: false });
    await updateProject(projectId, { isPublic: false });
  });
}

export function requireTracker({ slug, tracker }: ProjectWithTracker): TrackerRow {
  if (tracker) return tracker;
  throw new AppError("conflict", `“${slug}” is tied to no tracker. Importing OWNER/REPO ties it to one.`);
}
