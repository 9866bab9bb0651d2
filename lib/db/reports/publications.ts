import { db } from "@/lib/db/engine/client";

export async function insertPublication(
  { id, projectId }: { id: string; projectId: number },
  report: object,
  tables: Record<string, string>,
): Promise<void> {
  await db().$executeRaw`
    INSERT INTO "Publication" (id, "projectId", report, tables)
    VALUES (${id}, ${projectId}, ${JSON.stringify(report)}::jsonb, ${JSON.stringify(tables)}::jsonb)`;
}

export const findPublication = (id: string) =>
  db().publication.findUnique({ where: { id }, select: { id: true, createdAt: true, report: true } });

export async function findPublishedTable(id: string, name: string): Promise<string | null> {
  const [row] = await db().$queryRaw<{ text: string | null }[]>`
    SELECT tables ->> ${name}::text AS text FROM "Publication" WHERE id = ${id}`;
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
