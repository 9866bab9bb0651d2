import { insertRows } from "@/lib/db/engine/bulk";
import { db } from "@/lib/db/engine/client";
import { execute, sql } from "@/lib/db/engine/sql";

export type Checkout = { projectId: number; repository: string; commit: string };

export async function findSourceFiles(
  checkout: Checkout,
  paths: string[],
): Promise<Map<string, string | null>> {
  const files = await db().sourceFile.findMany({ where: { ...checkout, path: { in: paths } } });
  return new Map(files.map((file) => [file.path, file.text]));
}

export async function saveSourceFiles(checkout: Checkout, files: Map<string, string | null>): Promise<void> {
  const data = [...files].map(([path, text]) => ({ ...checkout, path, text }));
  await db().sourceFile.createMany({ data, skipDuplicates: true });
}

export async function findStoredGoFilesWith(
  checkout: Checkout,
  text: string,
): Promise<Map<string, string | null>> {
  const files = await db().sourceFile.findMany({
    where: { ...checkout, path: { endsWith: ".go" }, text: { contains: text } },
    orderBy: { path: "asc" },
    take: 200,
  });
  return new Map(files.map((file) => [file.path, file.text]));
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

export const insertSourceFiles = (checkout: Checkout, files: [path: string, text: string][]): Promise<void> =>
  insertRows(
    "SourceFile",
    files.map(([path, text]) => ({ ...checkout, path, text })),
  );

export async function deleteUnusedLocalSource(projectId: number): Promise<void> {
  await execute(sql`
    DELETE FROM "SourceFile" WHERE "projectId" = ${projectId} AND repository = '' AND commit NOT IN (
      SELECT DISTINCT "localSource" FROM "Finding" WHERE "projectId" = ${projectId} AND "localSource" IS NOT NULL)`);
}

export const findStoredGoMods = (projectId: number) =>
  db().sourceFile.findMany({ where: { projectId, path: { endsWith: "go.mod" }, text: { not: null } } });
