import { db } from "@/lib/db/engine/client";
import { columnsOf } from "@/lib/db/engine/columns";
import { type Finding, Prisma } from "@/lib/db/generated/client";
import { type Alert, alertFields } from "@/lib/finding/alert";

export type FindingRow = Finding;
export type FindingChanges = Prisma.FindingUpdateManyMutationInput;

/** Of the finding `f` in a query. */
export const FINDING_COLUMNS = columnsOf<FindingRow>("f", Object.values(Prisma.FindingScalarFieldEnum));

export const findFinding = (id: string): Promise<FindingRow | null> =>
  db().finding.findUnique({ where: { id } });

export const findFindings = (ids: string[]): Promise<FindingRow[]> =>
  db().finding.findMany({ where: { id: { in: ids } }, orderBy: { serial: "asc" } });

export const findRevision = (findingId: string, number: number) =>
  db().revision.findUnique({ where: { findingId_number: { findingId, number } } });

/** By id. */
export async function findPlaces(ids: string[]) {
  const select = { id: true, path: true, startLine: true, flaggedLine: true };
  const found = await db().finding.findMany({ where: { id: { in: ids } }, select });
  return new Map(found.map((place) => [place.id, place]));
}

export async function updateFinding(id: string, data: FindingChanges): Promise<void> {
  await db().finding.updateMany({ where: { id }, data });
}

export const alertOf = (row: FindingRow): Required<Alert> => ({
  ...alertFields(row),
  graphs: JSON.parse(row.graphs),
  locations: JSON.parse(row.locations),
});

const MOST_COPIES_LISTED = 50;

/** Those on the default branch, and those that only the finding's own branch has. */
export async function listCopies({ id, projectId, copyKey, branch }: FindingRow) {
  if (copyKey === null) return { count: 0, listed: [] };
  const OR = [{ branch: null }, { branch }];
  const where = { copyKey, projectId, admission: "accepted", id: { not: id }, OR } as const;
  const listed = await db().finding.findMany({
    where,
    select: { id: true, number: true, repository: true, path: true, startLine: true, flaggedLine: true },
    orderBy: [{ number: "asc" }, { serial: "asc" }],
    take: MOST_COPIES_LISTED,
  });
  const count = listed.length < MOST_COPIES_LISTED ? listed.length : await db().finding.count({ where });
  return { count, listed };
}
