import { db } from "@/lib/db/engine/client";
import type { Prisma } from "@/lib/db/generated/client";

export async function insertChanges(data: Prisma.ChangeCreateManyInput[]): Promise<void> {
  await db().change.createMany({ data });
}

export const findChanges = (projectId: number, beforeId: number | undefined, take: number) =>
  db().change.findMany({
    where: { projectId, id: { lt: beforeId } },
    include: {
      actor: true,
      member: true,
      finding: { select: { id: true, path: true, startLine: true, flaggedLine: true } },
    },
    orderBy: { id: "desc" },
    take,
  });

/** These are everyday work, and change nothing about how votes are weighed. */
const EVENTS = ["import", "ruling", "rulingReason", "removedComment"];

/** Of a setting or a member. */
export async function latestChangeId(projectId: number): Promise<number | null> {
  const where = { projectId, setting: { notIn: EVENTS } };
  return (await db().change.aggregate({ where, _max: { id: true } }))._max.id;
}
