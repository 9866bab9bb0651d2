// All that a project holds, and its deletion.
import { z } from "zod";
import { db, transaction } from "@/lib/db/engine/client";
import { deleteJobsAbout } from "@/lib/db/engine/jobs";
import { seizingLeases } from "@/lib/db/engine/leases";
import { execute, queryRows, raw, sql } from "@/lib/db/engine/sql";
import { allNamesOf, deleteProject, type Project } from "./projects";

/** On embedded Postgres, every other project's votes wait for a batch. */
const BATCH = 500;

/** Leases and locks are named `KIND:ID`. The first kinds are held by jobs, and the others within a transaction. */
const JOB_LEASES = ["sweep", "labels", "publish", "recompute", "prepare", "snapshot"];
const LOCKS = ["import", "texts", "audit"];

/** They can have too many rows for one statement. A table comes before those that it refers to. */
const BIG_TABLES = ["Finding", "SourceFile", "SourceText"] as const;

export async function countContents(projectId: number) {
  const where = { projectId };
  return {
    findings: await db().finding.count({ where }),
    votes: await db().vote.count({ where: { projectId, verdict: { not: null } } }),
    comments: await db().comment.count({ where: { finding: where } }),
    runs: await db().run.count({ where }),
    members: await db().participant.count({ where: { projectId, role: { not: null } } }),
    publications: await db().publication.count({ where }),
    tokens: await db().apiToken.count({ where }),
  };
}

/** Stops the project's jobs, and deletes it in many short transactions. If it is cut short, it can be repeated. */
export async function eraseProject({ id, slug }: Project): Promise<void> {
  const leasesOf = (kinds: string[]) => kinds.map((kind) => `${kind}:${id}`);
  await seizingLeases(leasesOf(JOB_LEASES), async () => {
    await forgetWorkOn(id);
    for (const table of BIG_TABLES) while (await deleteBatch(table, id));
    await transaction(async () => {
      await forgetWorkOn(id);
      await db().import.deleteMany({ where: { slug: { in: await allNamesOf(slug) } } });
      await db().lease.deleteMany({ where: { name: { in: leasesOf(LOCKS) } } });
      await deleteProject(id);
    });
  });
}

async function forgetWorkOn(projectId: number): Promise<void> {
  await deleteJobsAbout(projectId);
  await execute(sql`
    DELETE FROM "Lease" WHERE starts_with(name, ${`index:${projectId}:`})
      OR split_part(name, ':', 1) IN ('refresh', 'filing')
        AND split_part(name, ':', 2) IN (SELECT id FROM "Finding" WHERE "projectId" = ${projectId})`);
}

/** False once there was nothing left. */
async function deleteBatch(name: (typeof BIG_TABLES)[number], projectId: number): Promise<boolean> {
  const table = raw(`"${name}"`);
  const deleted = await queryRows(
    z.unknown(),
    sql`
    DELETE FROM ${table}
    WHERE ctid = ANY(ARRAY(SELECT ctid FROM ${table} WHERE "projectId" = ${projectId} LIMIT ${BATCH})) RETURNING 1`,
  );
  return deleted.length > 0;
}
