// The index of names: one outline for each text, whichever checkouts have it.
import { z } from "zod";
import { db } from "@/lib/db/engine/client";
import { execute, queryRows, sql } from "@/lib/db/engine/sql";
import type { Checkout } from "./source-files";

const inCheckout = ({ projectId, repository, commit }: Checkout) =>
  sql`f."projectId" = ${projectId} AND f.repository = ${repository} AND f.commit = ${commit}`;

const fileRow = z.object({ path: z.string(), digest: z.string() });
type StoredFile = z.output<typeof fileRow>;

/** The checkout's files whose texts have no outline of this version. */
export const findUnindexedFiles = (checkout: Checkout, version: number) =>
  queryRows(
    fileRow.extend({ bytes: z.int() }),
    sql`
    SELECT f.path, f.digest, octet_length(t.text) AS bytes
    FROM "SourceFile" f JOIN "SourceText" t USING ("projectId", digest)
    WHERE ${inCheckout(checkout)} AND NOT EXISTS (
      SELECT FROM "SourceOutline" o WHERE o."projectId" = f."projectId" AND o.digest = f.digest AND o.version = ${version})`,
  );

export type NewOutline = { digest: string; keys: string[]; data: string };

/** A text that an import has deleted meanwhile is passed over. */
export const saveOutlines = (projectId: number, version: number, outlines: NewOutline[]): Promise<void> =>
  execute(sql`
    INSERT INTO "SourceOutline" ("projectId", digest, version, keys, data)
    SELECT t."projectId", t.digest, ${version}, given.keys, given.data
    FROM json_to_recordset(${JSON.stringify(outlines)}::json) AS given (digest text, keys text[], data text)
    JOIN "SourceText" t ON t."projectId" = ${projectId} AND t.digest = given.digest
    ORDER BY t.digest FOR KEY SHARE OF t
    ON CONFLICT ("projectId", digest) DO UPDATE SET version = excluded.version, keys = excluded.keys, data = excluded.data`);

export const findFilesWithKey = (checkout: Checkout, key: string): Promise<StoredFile[]> =>
  queryRows(
    fileRow,
    sql`
    SELECT f.path, f.digest FROM "SourceOutline" o JOIN "SourceFile" f USING ("projectId", digest)
    WHERE o.keys @> ARRAY[${key}::text] AND ${inCheckout(checkout)} ORDER BY f.path`,
  );

export const findFileDigests = (checkout: Checkout, paths: string[]) =>
  db().sourceFile.findMany({
    where: { ...checkout, path: { in: paths } },
    select: { path: true, digest: true },
  });

export const findOutlines = (projectId: number, version: number, digests: string[]) =>
  db().sourceOutline.findMany({
    where: { projectId, version, digest: { in: digests } },
    select: { digest: true, data: true },
  });

/** Of one project or of all, and perhaps of just one digest. */
export const findUnindexedSources = (version: number, where: { projectId?: number; digest?: string }) =>
  db().localSource.findMany({
    where: { ...where, OR: [{ indexVersion: null }, { indexVersion: { not: version } }] },
  });

export async function markIndexed(projectId: number, digest: string, indexVersion: number): Promise<void> {
  await db().localSource.updateMany({ where: { projectId, digest }, data: { indexVersion } });
}
