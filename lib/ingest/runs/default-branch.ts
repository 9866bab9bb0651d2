import { inBatches } from "@/lib/collections";
import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import { lockImports } from "@/lib/db/findings/imports";
import type { Project } from "@/lib/db/projects/projects";
import {
  type Branch,
  findDefaultBranch,
  hasRunOn,
  listSightedIds,
  nameUnnamedRuns,
  saveDefaultBranch,
  swapDefaultRows,
} from "@/lib/db/runs/branches";
import { deleteSightings, findResults, findRuleHelp, saveSightings } from "@/lib/db/runs/results";
import { isAboutOlderCode } from "@/lib/finding/revisions";
import { observationOf, sightingOf } from "./observations";
import { updateResults } from "./update-results";

const BATCH = 200;

export const isUsualDefault = (name: string): boolean => name === "main" || name === "master";

export const repositoryKey = (repository: string | null): string => repository?.toLowerCase() ?? "";

/** The branch that a run is on. The first that is named is the default, until `main` or `master` is seen. */
export async function placeOnBranch(project: Project, repository: string | null, name: string | undefined) {
  const place = { projectId: project.id, repository: repositoryKey(repository) };
  const present = await findDefaultBranch(place);
  if (name === undefined || name === present?.name) return { name: present?.name ?? null, isDefault: true };

  const branch = { ...place, name, isChosen: false };
  if (!present) {
    // Runs that named no branch were most likely of `main`, and surely not of a pull request.
    if (!isUsualDefault(name) && (await hasRunOn(place, null))) return { name, isDefault: false };
    await transaction(async () => {
      await nameUnnamedRuns(branch);
      await saveDefaultBranch(branch);
    });
  } else if (isUsualDefault(name) && !isUsualDefault(present.name) && !present.isChosen) {
    await makeDefault(project, branch);
  } else return { name, isDefault: false };
  return { name, isDefault: true };
}

/** A repository that is named only now has the default branch that its runs have had so far. */
export async function carryDefaultBranch(projectId: number, name: string): Promise<void> {
  const repository = repositoryKey(name);
  const unnamed = await findDefaultBranch({ projectId, repository: repositoryKey(null) });
  if (unnamed && !(await findDefaultBranch({ projectId, repository })))
    await saveDefaultBranch({ ...unnamed, repository });
}

/**
 * Under the runs' lease. The findings are then shown as that branch has them, and the old default is a branch like any.
 * If it had no name, it is taken to be this very branch.
 */
export const makeDefault = (project: Project, branch: Branch & { isChosen: boolean }): Promise<void> =>
  transaction(async () => {
    await lockImports(project.id);
    const { projectId, repository, name } = branch;
    const previous = (await findDefaultBranch({ projectId, repository }))?.name ?? null;
    await saveDefaultBranch(branch);
    if (previous === name) return;
    await nameUnnamedRuns({ ...branch, name: previous ?? name });
    await swapDefaultRows(branch, previous);
    for (const ids of inBatches(await listSightedIds(branch), BATCH)) await showAsOn(project, ids, name);
    await enqueue("prepare", projectId);
    await enqueue("recompute", projectId);
  });

/** Each row and its sighting on the new default branch change places. */
async function showAsOn(project: Project, ids: string[], name: string): Promise<void> {
  const rows = await findResults(ids, name);
  const helpOf = new Map((await findRuleHelp(ids)).map(({ id, ...help }) => [id, help]));
  await deleteSightings(ids, name);
  await saveSightings(
    rows.flatMap((row) => (row.branch === null ? [] : sightingOf(row, row.branch, observationOf(row), row))),
  );
  await updateResults(
    project,
    rows.flatMap((row) =>
      row.sightings.map((sighting) => {
        const { isReported, fixedAt, fixedCommit, revision } = sighting;
        const seen = observationOf(row, sighting);
        return {
          row,
          observation: {
            ...seen,
            alert: { ...seen.alert, ...helpOf.get(row.id), repository: row.repository },
          },
          isEdited: isAboutOlderCode(row, revision),
          facts: { branch: null, category: row.category, isReported, fixedAt, fixedCommit },
        };
      }),
    ),
  );
}
