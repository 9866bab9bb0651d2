import { z } from "zod";
import { db, transaction } from "@/lib/db/engine/client";
import { queryRows, type Sql, sql } from "@/lib/db/engine/sql";
import { textDigest } from "@/lib/finding/supplied-source";
import { insertTexts, lockTexts } from "./source-texts";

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

/** Those of the paths that a public project shows only if it shares all its source. */
export async function findUnnamedPaths(checkout: Checkout, paths: string[]): Promise<Set<string>> {
  const where = { ...checkout, path: { in: paths }, isNamed: false };
  return new Set((await db().sourceFile.findMany({ where, select: { path: true } })).map(({ path }) => path));
}

export function saveSourceFiles(
  checkout: Checkout,
  files: Map<string, string | null>,
  { isNamed = true } = {},
): Promise<void> {
  const data = [...files].map(([path, text]) => ({
    ...checkout,
    path,
    digest: text === null ? null : textDigest(text),
    isNamed,
  }));
  const texts = [...files.values()].flatMap((text) =>
    text === null ? [] : { digest: textDigest(text), text },
  );
  return transaction(async () => {
    await lockTexts(checkout.projectId);
    await insertTexts(checkout.projectId, texts);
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

export async function findStoredGoMods(projectId: number) {
  const files = await db().sourceFile.findMany({
    where: { projectId, path: { endsWith: "go.mod" }, digest: { not: null } },
    include: { content: { select: { text: true } } },
  });
  return files.map(({ content, ...file }) => ({ ...file, text: content?.text ?? "" }));
}
