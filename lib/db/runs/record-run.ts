import { insertRows } from "@/lib/db/engine/bulk";
import { db, transaction } from "@/lib/db/engine/client";
import { execute, sql } from "@/lib/db/engine/sql";
import { lockImports } from "@/lib/db/findings/imports";
import type { Occurrence, Prisma, Run } from "@/lib/db/generated/client";

export type { Occurrence, Run as RunRow };

export const insertRun = (data: Prisma.RunUncheckedCreateInput): Promise<Run> => db().run.create({ data });

export const insertOccurrences = (rows: Occurrence[]): Promise<void> => insertRows("Occurrence", rows);

const before = ({ id, projectId, tool, series, branch }: Run) => ({
  projectId,
  tool,
  series,
  branch,
  id: { lt: id },
});

/** The latest run on its branch that was stored to its end. */
export const findPreviousRun = (run: Run): Promise<Run | null> =>
  db().run.findFirst({ where: { ...before(run), finishedAt: { not: null } }, orderBy: { id: "desc" } });

/** What runs that were cut short just before it were the first to store is still its news. */
export const finishRun = (run: Run): Promise<void> =>
  transaction(async () => {
    await lockImports(run.projectId);
    const since = { id: { lt: run.id, gt: (await findPreviousRun(run))?.id } };
    const cutShort = await db().run.findMany({ where: { ...before(run), ...since }, select: { id: true } });
    if (cutShort.length > 0) {
      await execute(sql`
        UPDATE "Occurrence" o SET change = earlier.change, "isNew" = earlier."isNew" FROM "Occurrence" earlier
        WHERE o."runId" = ${run.id} AND o.change = 'same' AND earlier."findingId" = o."findingId"
          AND earlier."runId" = ANY(${cutShort.map(({ id }) => id)}::int[]) AND earlier.change IN ('new', 'returned')`);
    }
    await db().run.update({ where: { id: run.id }, data: { finishedAt: new Date() } });
  });
