import { z } from "zod";
import { insertRows } from "@/lib/db/engine/bulk";
import { db } from "@/lib/db/engine/client";
import { queryRow, sql } from "@/lib/db/engine/sql";
import type { Snapshot } from "@/lib/db/generated/client";

export const findSnapshot = (projectId: number, name: string): Promise<Snapshot | null> =>
  db().snapshot.findUnique({ where: { projectId_name: { projectId, name } } });

export const snapshotKeys = async (projectId: number): Promise<string[]> =>
  (await db().snapshot.findMany({ where: { projectId }, select: { key: true } })).map(({ key }) => key);

export const saveSnapshots = (snapshots: Snapshot[]): Promise<void> =>
  insertRows("Snapshot", snapshots, ["projectId", "name"]);

export async function deleteSnapshots(projectId: number): Promise<void> {
  await db().snapshot.deleteMany({ where: { projectId } });
}

/** Moves whenever one of the project's findings, votes, suggestions or members changes: `xmin` names a row's last writer. */
export const latestChanges = (projectId: number): Promise<unknown> =>
  queryRow(
    z.object({ count: z.int(), sum: z.string().nullable() }),
    sql`
    SELECT count(*)::int, sum(writer::text::bigint)::text
    FROM (
      SELECT xmin AS writer FROM "Finding" WHERE "projectId" = ${projectId}
      UNION ALL SELECT s.xmin FROM "Suggestion" s JOIN "Finding" f ON f.id = s."findingId" WHERE f."projectId" = ${projectId}
      UNION ALL SELECT xmin FROM "Participant" WHERE "projectId" = ${projectId}) stored`,
  );
