import { requireStillOpen } from "@/lib/accounts/access";
import { logChanges } from "@/lib/accounts/log-changes";
import { transaction } from "@/lib/db/engine/client";
import { lockImports } from "@/lib/db/findings/imports";
import { type ProjectWithTracker, updateProject } from "@/lib/db/projects/projects";
import {
  deleteTracker,
  findTracker,
  forgetIssues,
  insertTracker,
  renameTracker,
} from "@/lib/db/trackers/trackers";
import { AppError } from "@/lib/errors";
import { storable } from "@/lib/finding/text";
import { serverGithub } from "@/lib/github/client";
import { findRepository, type Repository } from "@/lib/github/repository";
import { confirmTracker, TrackerReplacedError } from "./confirm-tracker";

/**
 * The project that a repository is tied to, and the name that it goes by there. Null if it may be tied anew.
 * `name` is the one by which it was found, and `slug` the project that the owner asked for.
 */
export async function resumeTie(name: string, repository: Repository, slug: string | undefined) {
  const tied = await findTracker({ githubId: repository.databaseId });
  const namesake = await findTracker({ name });
  if (!tied) {
    // Only an import that names another project may take the name from a tracker that has lost it.
    if (namesake && (slug === undefined || slug === namesake.project.slug))
      throw new TrackerReplacedError(name);
    return null;
  }
  if (slug !== undefined && slug !== tied.project.slug)
    throw new AppError(
      "conflict",
      `${name} already belongs to the project “${tied.project.slug}”, whose settings can untie it.`,
    );
  await requireStillOpen(tied.projectId);
  await confirmTracker(tied, repository);

  // The old name is kept while it works, because earlier exports name their issues by it.
  if (
    tied.name === name ||
    (await findRepository(serverGithub(), tied.name))?.databaseId === repository.databaseId
  )
    return { slug: tied.project.slug, name: tied.name };
  if (namesake) throw new TrackerReplacedError(name);
  await transaction(async () => {
    await lockImports(tied.projectId);
    await renameTracker(tied, name);
  });
  return { slug: tied.project.slug, name };
}

/** A project whose tracker once had the name is untied. */
export async function tieTracker(
  project: ProjectWithTracker,
  name: string,
  repository: Repository,
  actorId: number,
) {
  if (project.tracker)
    throw new AppError(
      "conflict",
      `“${project.slug}” is already tied to ${project.tracker.name}. Its settings can untie that.`,
    );
  const { databaseId: githubId, isPrivate, isArchived, description } = repository;
  await transaction(async () => {
    const namesake = await findTracker({ name });
    // With the same id it is another import's tie, on which the insert fails.
    if (namesake && namesake.githubId !== BigInt(githubId)) {
      await lockImports(namesake.projectId);
      await forgetIssues(namesake);
      await deleteTracker(namesake.projectId);
      await logChanges({ projectId: namesake.projectId, actorId }, { tracker: name }, { tracker: null });
    }
    await insertTracker({ projectId: project.id, name, githubId, isPrivate, isArchived });
    await logChanges({ projectId: project.id, actorId }, {}, { tracker: name });
    if (!project.description) await updateProject(project.id, { description: storable(description ?? "") });
  });
}
