import { z } from "zod";
import { db, transaction } from "@/lib/db/engine/client";
import { execute, queryRows, type Sql, sql } from "@/lib/db/engine/sql";
import { deleteUnusedTexts, insertTexts, lockTexts, textDigest } from "./source-texts";

export type Checkout = { projectId: number; repository: string; commit: string };

const fileRow = z.object({ path: z.string(), text: z.string().nullable() });

const selectFiles = async ({ projectId, repository, commit }: Checkout, rest: Sql) => {
  const query = sql`
    SELECT f.path, t.text FROM "SourceFile" f LEFT JOIN "SourceText" t USING ("projectId", digest)
    WHERE f."projectId" = ${projectId} AND f.repository = ${repository} AND f.commit = ${commit} AND ${rest}`;
  return new Map((await queryRows(fileRow, query)).map((file) => [file.path, file.text]));
};

/** A file that is known not to exist has null. */
export const findSourceFiles = (checkout: Checkout, paths: string[]): Promise<Map<string, string | null>> =>
  selectFiles(checkout, sql`f.path = ANY(${paths}::text[])`);

export const findStoredGoFilesWith = (
  checkout: Checkout,
  text: string,
): Promise<Map<string, string | null>> =>
  selectFiles(checkout, sql`f.path LIKE '%.go' AND strpos(t.text, ${text}) > 0 ORDER BY f.path LIMIT 200`);

export function saveSourceFiles(checkout: Checkout, files: Map<string, string | null>): Promise<void> {
  const data = [...files].map(([path, text]) => ({
    ...checkout,
    path,
    digest: text === null ? null : textDigest(text),
    isNamed: true,
  }));
  return transaction(async () => {
    await lockTexts(checkout.projectId);
    await insertTexts(
      checkout.projectId,
      [...files.values()].filter((text) => text !== null),
    );
    await db().sourceFile.createMany({ data, skipDuplicates: true });
  });
}

/** Files that came from a disk or a log are stored under no repository, with a digest in place of a commit. */
export const localCheckout = (projectId: number, localSource: string): Checkout => ({
  projectId,
  repository: "",
  commit: localSource,
});

export const isLocal = (checkout: Checkout): boolean => checkout.repository === "";

export async function listStoredPaths(checkout: Checkout): Promise<Set<string>> {
  const files = await db().sourceFile.findMany({ where: checkout, select: { path: true } });
  return new Set(files.map((file) => file.path));
}

export async function markStored(projectId: number, digest: string): Promise<void> {
  await db().localSource.createMany({ data: { projectId, digest }, skipDuplicates: true });
}

export const deleteUnusedLocalSource = (projectId: number): Promise<void> =>
  transaction(async () => {
    const used = sql`
      SELECT DISTINCT "localSource" FROM "Finding" WHERE "projectId" = ${projectId} AND "localSource" IS NOT NULL`;
    await execute(
      sql`DELETE FROM "LocalSource" WHERE "projectId" = ${projectId} AND digest NOT IN (${used})`,
    );
    await execute(sql`
      DELETE FROM "SourceFile" WHERE "projectId" = ${projectId} AND repository = '' AND commit NOT IN (${used})`);
    await deleteUnusedTexts(projectId);
  });

export async function findStoredGoMods(projectId: number) {
  const files = await db().sourceFile.findMany({
    where: { projectId, path: { endsWith: "go.mod" }, digest: { not: null } },
    include: { content: { select: { text: true } } },
  });
  return files.map(({ content, ...file }) => ({ ...file, text: content?.text ?? "" }));
}
