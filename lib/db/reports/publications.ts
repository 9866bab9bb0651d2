import { z } from "zod";
import { db } from "@/lib/db/engine/client";
import { queryRows, sql } from "@/lib/db/engine/sql";

export async function insertPublication(
  { id, projectId }: { id: string; projectId: number },
  report: object,
  tables: Record<string, string>,
): Promise<void> {
  await db().publication.createMany({ data: { id, projectId, report, tables } });
}

export const findPublication = (id: string) =>
  db().publication.findUnique({ where: { id }, select: { id: true, createdAt: true, report: true } });

/** Prisma would read all of the tables, which can be tens of megabytes each. */
export async function findPublishedTable(id: string, name: string): Promise<string | null> {
  const [row] = await queryRows(
    z.object({ text: z.string().nullable() }),
    sql`
    SELECT tables ->> ${name}::text AS text FROM "Publication" WHERE id = ${id}`,
  );
  return row?.text ?? null;
}

export const listPublications = (projectId: number) =>
  db().publication.findMany({
    where: { projectId },
    select: { id: true, createdAt: true },
    orderBy: { createdAt: "desc" },
  });

export async function deletePublication(projectId: number, id: string): Promise<void> {
  await db().publication.deleteMany({ where: { id, projectId } });
}
