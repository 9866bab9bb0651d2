import { z } from "zod";
import { db, transaction } from "@/lib/db/engine/client";
import { lockUntilCommit } from "@/lib/db/engine/leases";
import { execute, queryRows, sql } from "@/lib/db/engine/sql";

export type Text = { digest: string; text: string };

const digestRow = z.object({ digest: z.string() });

/** Until the transaction ends, no other deletes a text of the project. */
export const lockTexts = (projectId: number): Promise<void> => lockUntilCommit(`texts:${projectId}`);

/** Of these digests, those whose text the project lacks. */
export async function findLacking(projectId: number, digests: string[]): Promise<Set<string>> {
  const query = sql`
    SELECT digest FROM unnest(${digests}::text[]) AS wanted (digest)
    WHERE (SELECT true FROM "SourceText" t WHERE t."projectId" = ${projectId} AND t.digest = wanted.digest) IS NULL`;
  return new Set((await queryRows(digestRow, query)).map(({ digest }) => digest));
}

/** Of these digests, those that no stored file has. */
export async function findUnused(projectId: number, digests: string[]): Promise<Set<string>> {
  const query = sql`
    SELECT digest FROM unnest(${digests}::text[]) AS wanted (digest)
    WHERE (SELECT true FROM "SourceFile" f WHERE f."projectId" = ${projectId} AND f.digest = wanted.digest LIMIT 1) IS NULL`;
  return new Set((await queryRows(digestRow, query)).map(({ digest }) => digest));
}

/** By digest. */
export async function findTexts(projectId: number, digests: string[]): Promise<Map<string, string>> {
  const rows = await db().sourceText.findMany({ where: { projectId, digest: { in: digests } } });
  return new Map(rows.map(({ digest, text }) => [digest, text]));
}

export async function insertTexts(projectId: number, texts: Text[]): Promise<void> {
  if (texts.length === 0) return;
  await execute(sql`
    INSERT INTO "SourceText" ("projectId", digest, text)
    SELECT ${projectId}, digest, text FROM json_to_recordset(${JSON.stringify(texts)}::json) AS given (digest text, text text)
    ON CONFLICT DO NOTHING`);
}

/** Stores the texts, and keeps them and those with the other digests for some hours, whether or not a file has them. */
export const holdTexts = (projectId: number, texts: Text[], others: string[], hours: number): Promise<void> =>
  transaction(async () => {
    await lockTexts(projectId);
    await insertTexts(projectId, texts);
    await execute(sql`
      UPDATE "SourceText" SET "heldUntil" = now() + make_interval(hours => ${hours})
      WHERE "projectId" = ${projectId} AND digest = ANY(${[...texts.map(({ digest }) => digest), ...others]}::text[])`);
  });

export async function findProjectsWithLapsedHolds(): Promise<number[]> {
  const query = sql`SELECT DISTINCT "projectId" FROM "SourceText" WHERE "heldUntil" < now()`;
  return (await queryRows(z.object({ projectId: z.int() }), query)).map(({ projectId }) => projectId);
}

export const deleteUnusedTexts = (projectId: number): Promise<void> =>
  transaction(async () => {
    await lockTexts(projectId);
    await execute(
      sql`UPDATE "SourceText" SET "heldUntil" = NULL WHERE "projectId" = ${projectId} AND "heldUntil" < now()`,
    );
    await execute(sql`
      DELETE FROM "SourceText" WHERE "projectId" = ${projectId} AND digest = ANY(ARRAY(
        SELECT digest FROM "SourceText" WHERE "projectId" = ${projectId} AND "heldUntil" IS NULL
        EXCEPT SELECT digest FROM "SourceFile" WHERE "projectId" = ${projectId}))`);
  });
