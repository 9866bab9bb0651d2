import { reused } from "@/lib/db/engine/reuse";
import { hasRows, raw, sql } from "@/lib/db/engine/sql";

/** With more findings or votes than this, a project is big. */
export const SMALL_PROJECT = 5_000;

/** It stops counting at `limit`, so a big project costs no more than a small one. */
export function hasMoreThan(limit: number, rows: "findings" | "votes", projectId: number): Promise<boolean> {
  const table = raw(rows === "votes" ? '"Vote"' : '"Finding"');
  return hasRows(sql`SELECT FROM ${table} WHERE "projectId" = ${projectId} OFFSET ${limit} LIMIT 1`);
}

/** Every list asks, so the answer may be some seconds old. */
export const hasManyFindings = (projectId: number): Promise<boolean> =>
  reused(["size", projectId], () => hasMoreThan(SMALL_PROJECT, "findings", projectId));

export const hasManyVotes = (projectId: number): Promise<boolean> =>
  hasMoreThan(SMALL_PROJECT, "votes", projectId);

/** Too big to be read whole within a request. */
export const isBig = async (projectId: number): Promise<boolean> =>
  (await hasMoreThan(SMALL_PROJECT, "findings", projectId)) || hasManyVotes(projectId);
