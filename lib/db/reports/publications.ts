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
  db().publication.findUnique({
    where: { id },
    select: { id: true, createdAt: true, report: true, project: { select: { slug: true } } },
  });

/** Prisma would read all of the tables, which can be tens of megabytes each. */
export async function findPublishedTable(id: string, name: string): Promise<string | null> {
  const [row] = await queryRows(
    z.object({ text: z.string().nullable() }),
    sql`
    SELECT tables ->> ${name}::text AS text FROM "Publication" WHERE id = ${id}`,
  );
  return row?.text ?? null;
}

const listed = z.object({
  id: z.string(),
  createdAt: z.date(),
  title: z.string().nullable(),
  findings: z.int(),
  audited: z.int(),
  hasPlaces: z.boolean(),
});

/** Newest first, with what tells one from another. */
export const listPublications = (projectId: number) =>
  queryRows(
    listed,
    sql`
    SELECT id, "createdAt", report #>> '{about,title}' AS title, (report #>> '{counts,findings}')::int AS findings,
      (report #>> '{counts,audited}')::int AS audited, (report #>> '{about,hasPlaces}')::boolean IS TRUE AS "hasPlaces"
    FROM "Publication" WHERE "projectId" = ${projectId} ORDER BY "createdAt" DESC`,
  );

export async function deletePublication(projectId: number, id: string): Promise<void> {
  await db().publication.deleteMany({ where: { id, projectId } });
}
