import { z } from "zod";
import { db, transaction } from "@/lib/db/engine/client";
import { execute, hasRows, queryRows, type Sql, sql } from "@/lib/db/engine/sql";
import { lockImports } from "@/lib/db/findings/imports";
import type { DefaultBranch } from "@/lib/db/generated/client";
import { deleteUnjudged } from "./removal";

/** The name is in lower case, and empty for the runs that name none. */
export type Repository = Pick<DefaultBranch, "projectId" | "repository">;
export type Branch = Repository & { name: string };

/** For runs and findings alike. */
const isIn = ({ projectId, repository }: Repository): Sql =>
  sql`"projectId" = ${projectId} AND lower(coalesce(repository, '')) = ${repository}`;

export const listDefaultBranches = (projectId: number): Promise<DefaultBranch[]> =>
  db().defaultBranch.findMany({ where: { projectId }, orderBy: { repository: "asc" } });

export const findDefaultBranch = (where: Repository): Promise<DefaultBranch | null> =>
  db().defaultBranch.findFirst({ where });

export async function saveDefaultBranch(branch: DefaultBranch): Promise<void> {
  const { projectId, repository } = branch;
  const where = { projectId_repository: { projectId, repository } };
  await db().defaultBranch.upsert({ where, create: branch, update: branch });
}

/** Null asks for a run that has no branch. */
export const hasRunOn = (repository: Repository, name: string | null): Promise<boolean> =>
  hasRows(sql`SELECT FROM "Run" WHERE ${isIn(repository)} AND branch IS NOT DISTINCT FROM ${name}::text`);

/** Runs have no branch while the default has no name. */
export const nameUnnamedRuns = (branch: Branch): Promise<void> =>
  execute(sql`UPDATE "Run" SET branch = ${branch.name} WHERE ${isIn(branch)} AND branch IS NULL`);

const idRow = z.object({ id: z.string() });

const idsWhere = async (condition: Sql): Promise<string[]> =>
  (await queryRows(idRow, sql`SELECT id FROM "Finding" f WHERE ${condition}`)).map(({ id }) => id);

const isSightedOn = (name: string) =>
  sql`EXISTS (SELECT FROM "Sighting" s WHERE s."findingId" = f.id AND s.branch = ${name})`;

export const listSightedIds = (branch: Branch): Promise<string[]> =>
  idsWhere(sql`${isIn(branch)} AND ${isSightedOn(branch.name)}`);

/** The rows that show `next` become the default branch's. Those that were it show `previous`, or stay if it is null. */
export const swapDefaultRows = (next: Branch, previous: string | null): Promise<void> =>
  execute(sql`
    UPDATE "Finding" SET branch = CASE WHEN branch IS NULL THEN ${previous}::text END
    WHERE ${isIn(next)} AND series IS NOT NULL AND (branch IS NULL OR branch = ${next.name})`);

const branchRow = z.object({ projectId: z.int(), repository: z.string(), name: z.string() });

/** Those that have had no run for that long, and have not been the default since. */
export const listIdleBranches = (days: number): Promise<Branch[]> =>
  queryRows(
    branchRow,
    sql`
    SELECT "projectId", lower(coalesce(repository, '')) AS repository, branch AS name FROM "Run"
    WHERE branch IS NOT NULL AND "projectId" IN (SELECT id FROM "Project" WHERE "archivedAt" IS NULL)
    GROUP BY 1, 2, 3 HAVING max("createdAt") < now() - make_interval(days => ${days})
      AND ("projectId", branch) NOT IN (SELECT "projectId", before FROM "Change"
        WHERE setting = 'defaultBranch' AND before IS NOT NULL AND "createdAt" >= now() - make_interval(days => ${days}))
    EXCEPT SELECT "projectId", repository, name FROM "DefaultBranch"`,
  );

/** Its own findings go with it, unless they have been judged, have an issue, or are in a run of another branch. */
export const deleteBranch = (branch: Branch): Promise<void> =>
  transaction(async () => {
    await lockImports(branch.projectId);
    const inItsRuns = await idsWhere(sql`
      "projectId" = ${branch.projectId} AND branch IS NOT NULL AND id IN (SELECT "findingId" FROM "Occurrence"
        WHERE "runId" IN (SELECT id FROM "Run" WHERE ${isIn(branch)} AND branch = ${branch.name}))`);
    await execute(sql`DELETE FROM "Run" WHERE ${isIn(branch)} AND branch = ${branch.name}`);
    await execute(sql`
      DELETE FROM "Sighting" WHERE branch = ${branch.name}
        AND "findingId" IN (SELECT id FROM "Finding" WHERE ${isIn(branch)})`);
    const inNoRun = await idsWhere(sql`
      id = ANY(${inItsRuns}::text[]) AND NOT EXISTS (SELECT FROM "Occurrence" WHERE "findingId" = f.id)`);
    await deleteUnjudged(branch.projectId, inNoRun);
  });
