import { db } from "@/lib/db/engine/client";

export const findSampleProject = () => db().project.findFirst({ where: { isSample: true } });

export const findFindingKeys = (projectId: number) =>
  db().finding.findMany({
    where: { projectId },
    select: { id: true, sourceKey: true },
    orderBy: { serial: "asc" },
  });

/** It has no local name and no GitHub id, so it takes nobody's name and nobody can sign in as it. */
export async function ensureSimulatedReviewer(name: string): Promise<number> {
  const data = { name, isSimulated: true };
  return ((await db().reviewer.findFirst({ where: data })) ?? (await db().reviewer.create({ data }))).id;
}
