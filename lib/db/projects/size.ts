import { prepared } from "@/lib/db/engine/prepared";
import { reused } from "@/lib/db/engine/reuse";
import { Prisma } from "@/lib/db/generated/client";

/** With more findings or votes than this, a project is big. */
export const SMALL_PROJECT = 5_000;

/** It stops counting at `limit`, so a big project costs no more than a small one. */
export async function hasMoreThan(
  limit: number,
  rows: "findings" | "votes",
  projectId: number,
): Promise<boolean> {
  const table = Prisma.raw(rows === "votes" ? '"Vote"' : '"Finding"');
  const beyond =
    await prepared`SELECT 1 FROM ${table} WHERE "projectId" = ${projectId} OFFSET ${limit} LIMIT 1`;
  return beyond.length > 0;
}

/** Every list asks, so the answer may be some seconds old. */
export const hasManyFindings = (projectId: number): Promise<boolean> =>
  reused(["size", projectId], () => hasMoreThan(SMALL_PROJECT, "findings", projectId));

export const hasManyVotes = (projectId: number): Promise<boolean> =>
  hasMoreThan(SMALL_PROJECT, "votes", projectId);

/** Too big to be read whole within a request. */
export const isBig = async (projectId: number): Promise<boolean> =>
  (await hasMoreThan(SMALL_PROJECT, "findings", projectId)) || hasManyVotes(projectId);
