import type { ReviewerRecord } from "@/lib/consensus/model";
import { updateRows } from "@/lib/db/engine/bulk";
import { db } from "@/lib/db/engine/client";
import { Prisma } from "@/lib/db/generated/client";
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

/** Those whom a maintainer gave a role or excluded. */
export const listStandings = (projectId: number) =>
  db().participant.findMany({
    where: { projectId, OR: [{ role: { not: null } }, { isExcluded: true }] },
    select: { reviewerId: true, role: true, isExcluded: true },
    orderBy: { reviewerId: "asc" },
  });

export async function saveSkills(projectId: number, records: ReviewerRecord[]): Promise<void> {
  await db().participant.updateMany({ where: { projectId }, data: { skill: Prisma.DbNull } });
  const rows = records.map((skill) => ({ projectId, reviewerId: Number(skill.reviewer), skill }));
  await updateRows("Participant", rows, ["projectId", "reviewerId"]);
}
