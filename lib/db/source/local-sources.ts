// Checkouts that came from a disk, an upload or a log.
import { insertRows } from "@/lib/db/engine/bulk";
import { db, transaction } from "@/lib/db/engine/client";
import { connection } from "@/lib/db/engine/connection";
import { execute, inSchema, sql } from "@/lib/db/engine/sql";
import type { Checkout } from "./source-files";
import { deleteUnusedTexts } from "./source-texts";

export const isStoredWhole = async ({ projectId, commit }: Checkout): Promise<boolean> =>
  (await db().localSource.count({ where: { projectId, digest: commit } })) > 0;

export async function markStoredWhole({ projectId, commit }: Checkout): Promise<void> {
  await db().localSource.createMany({ data: { projectId, digest: commit }, skipDuplicates: true });
}

/** Their texts must be stored already. */
export const insertFiles = (checkout: Checkout, files: [path: string, digest: string][]): Promise<void> =>
  insertRows(
    "SourceFile",
    files.map(([path, digest]) => ({ ...checkout, path, digest, isNamed: false })),
    ["projectId", "repository", "commit", "path"],
  );

/** Runs on the same code share a checkout, so a file stays named once any of them has named it. */
export const markNamed = ({ projectId, repository, commit }: Checkout, paths: string[]): Promise<void> =>
  execute(sql`
    UPDATE "SourceFile" SET "isNamed" = true WHERE "projectId" = ${projectId} AND repository = ${repository}
      AND commit = ${commit} AND path = ANY(${paths}::text[]) AND NOT "isNamed"`);

/** Some of its paths, from all over it. */
export async function samplePaths(checkout: Checkout, take: number): Promise<string[]> {
  const files = await db().sourceFile.findMany({
    where: checkout,
    select: { path: true },
    orderBy: { digest: "asc" },
    take,
  });
  return files.map(({ path }) => path);
}

export const deleteUnusedLocalSource = (projectId: number): Promise<void> =>
  transaction(async () => {
    const used = sql`
      SELECT "localSource" FROM "Finding" WHERE "projectId" = ${projectId} AND "localSource" IS NOT NULL
      UNION SELECT s."localSource" FROM "Sighting" s JOIN "Finding" f ON f.id = s."findingId"
      WHERE f."projectId" = ${projectId} AND s."localSource" IS NOT NULL`;
    await execute(
      sql`DELETE FROM "LocalSource" WHERE "projectId" = ${projectId} AND digest NOT IN (${used})`,
    );
    await execute(sql`
      DELETE FROM "SourceFile" WHERE "projectId" = ${projectId} AND repository = '' AND commit NOT IN (${used})`);
    await deleteUnusedTexts(projectId);
  });

/** Makes the planner's statistics true at once after a big import, without waiting for autovacuum. */
export async function analyzeSource(): Promise<void> {
  await connection().pool.query(
    inSchema('ANALYZE "SourceFile", "SourceText" ("projectId", digest, "heldUntil")'),
  );
}
