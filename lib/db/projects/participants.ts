import { db } from "@/lib/db/engine/client";
import { prepared } from "@/lib/db/engine/prepared";
import type { Role } from "@/lib/finding/role";

export async function roleIn(projectId: number, reviewerId: number): Promise<Role | null> {
  const where = { projectId_reviewerId: { projectId, reviewerId } };
  return (await db().participant.findUnique({ where, select: { role: true } }))?.role ?? null;
}

export async function setStanding(
  projectId: number,
  reviewerId: number,
  standing: { role?: Role | null; isExcluded?: boolean },
): Promise<void> {
  await db().participant.upsert({
    where: { projectId_reviewerId: { projectId, reviewerId } },
    create: { projectId, reviewerId, ...standing },
    update: standing,
  });
}

export const listParticipants = (projectId: number) =>
  db().participant.findMany({
    where: { projectId },
    include: { reviewer: true },
    orderBy: [{ role: { sort: "desc", nulls: "last" } }, { reviewer: { name: "asc" } }],
  });

export const findParticipant = (projectId: number, reviewerId: number) =>
  db().participant.findUnique({
    where: { projectId_reviewerId: { projectId, reviewerId } },
    include: { reviewer: true },
  });

/** The members whose votes make up the crowd. */
export async function crowdMemberIds(projectId: number): Promise<number[]> {
  const [row] = await prepared<{ ids: number[] }>`
    SELECT array(
      SELECT r.id FROM "Participant" p JOIN "Reviewer" r ON r.id = p."reviewerId"
      WHERE p."projectId" = ${projectId} AND p.role = 'reviewer' AND NOT p."isExcluded" AND NOT r."isOwner") AS ids`;
  return row?.ids ?? [];
}
