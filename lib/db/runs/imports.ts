// Files that came over HTTP, and how far their import has come. A row keeps the project's name as it was sent.
import { db } from "@/lib/db/engine/client";
import type { Import } from "@/lib/db/generated/client";

export type ImportRow = Import;

const KEPT_MS = 7 * 24 * 3600_000;

export const findImport = (id: string): Promise<ImportRow | null> =>
  db().import.findUnique({ where: { id } });

export const findLatestImport = (
  where: { slug: { in: string[] } } | { senderId: number },
): Promise<ImportRow | null> => db().import.findFirst({ where, orderBy: { createdAt: "desc" } });

/** A second attempt keeps the runs of the first, whose findings are stored. */
export async function beginImport(
  row: Pick<ImportRow, "id" | "slug" | "senderId" | "summary">,
): Promise<void> {
  const again = { ...row, errorCode: null, error: null, createdAt: new Date(), finishedAt: null };
  await db().import.upsert({ where: { id: row.id }, create: row, update: again });
}

export async function updateImport(id: string, data: Partial<ImportRow>): Promise<void> {
  await db().import.updateMany({ where: { id }, data });
}

export async function forgetOldImports(): Promise<void> {
  await db().import.deleteMany({ where: { createdAt: { lt: new Date(Date.now() - KEPT_MS) } } });
}
