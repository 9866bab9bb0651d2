import { hash } from "node:crypto";
import { lockUntilCommit } from "@/lib/db/engine/leases";
import { execute, sql } from "@/lib/db/engine/sql";

export const textDigest = (text: string): string => hash("sha256", text);

/** Until the transaction ends, no other deletes a text of the project. */
export const lockTexts = (projectId: number): Promise<void> => lockUntilCommit(`texts:${projectId}`);

export async function insertTexts(projectId: number, texts: string[]): Promise<void> {
  const rows = texts.map((text) => ({ digest: textDigest(text), text }));
  await execute(sql`
    INSERT INTO "SourceText" ("projectId", digest, text)
    SELECT ${projectId}, digest, text FROM json_to_recordset(${JSON.stringify(rows)}::json) AS given (digest text, text text)
    ON CONFLICT DO NOTHING`);
}

/** Call it in a transaction. */
export async function deleteUnusedTexts(projectId: number): Promise<void> {
  await lockTexts(projectId);
  await execute(sql`
    DELETE FROM "SourceText" t WHERE "projectId" = ${projectId} AND "heldUntil" IS NULL
      AND NOT EXISTS (SELECT FROM "SourceFile" f WHERE f."projectId" = t."projectId" AND f.digest = t.digest)`);
}
