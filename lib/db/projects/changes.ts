import { db } from "@/lib/db/engine/client";
import type { Prisma } from "@/lib/db/generated/client";

export async function insertChanges(data: Prisma.ChangeCreateManyInput[]): Promise<void> {
  await db().change.createMany({ data });
}

export const findChanges = (projectId: number, beforeId: number | undefined, take: number) =>
  db().change.findMany({
    where: { projectId, id: { lt: beforeId } },
    include: { actor: true, member: true },
    orderBy: { id: "desc" },
    take,
  });

export const latestChangeId = async (projectId: number): Promise<number | null> =>
  (await db().change.aggregate({ where: { projectId }, _max: { id: true } }))._max.id;
