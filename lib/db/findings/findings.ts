import { db } from "@/lib/db/engine/client";
import { prepared } from "@/lib/db/engine/prepared";
import type { Finding, Prisma } from "@/lib/db/generated/client";
import { type Alert, alertFields } from "@/lib/finding/alert";

export type FindingRow = Finding;
export type FindingChanges = Prisma.FindingUpdateManyMutationInput;

export const findFinding = async (id: string): Promise<FindingRow | null> =>
  (await prepared<FindingRow>`SELECT * FROM "Finding" WHERE id = ${id}`)[0] ?? null;

export async function updateFinding(id: string, data: FindingChanges): Promise<void> {
  await db().finding.updateMany({ where: { id }, data });
}

export const alertOf = (row: FindingRow): Required<Alert> => ({
  ...alertFields(row),
  graphs: JSON.parse(row.graphs),
});

const MOST_COPIES_LISTED = 50;

type Copy = Pick<FindingRow, "id" | "number" | "repository" | "path" | "startLine">;

export async function listCopies({ id, projectId, copyKey }: FindingRow) {
  if (copyKey === null) return { count: 0, listed: [] };
  const rows = await prepared<Copy & { count: number }>`
    SELECT id, number, repository, path, "startLine", (count(*) OVER ())::int AS count FROM "Finding"
    WHERE "copyKey" = ${copyKey} AND "projectId" = ${projectId} AND admission = 'accepted' AND id <> ${id}
    ORDER BY number, serial LIMIT ${MOST_COPIES_LISTED}`;
  return { count: rows[0]?.count ?? 0, listed: rows.map(({ count: _, ...copy }) => copy) };
}
