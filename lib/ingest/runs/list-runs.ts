import { z } from "zod";
import { type Access, type Caller, requireAccess } from "@/lib/accounts/access";
import { groupBy } from "@/lib/collections";
import { isImporting } from "@/lib/db/runs/lease";
import { findBranches, findRuns } from "@/lib/db/runs/listing";
import { EVERY_BRANCH, plainFilters, runId } from "@/lib/finding/filters";
import type { RunRecord, RunsPage } from "@/lib/finding/run-record";
import { validate } from "@/lib/validate";

export const runsQuery = z.object({
  branch: plainFilters.shape.branch.describe("By default, every branch"),
  cursor: runId.optional(),
  limit: z.coerce.number().int().min(1).max(100).default(20),
});

/** Newest first. Nothing in it follows from votes. */
export async function listRuns(caller: Caller, slug: string, input: unknown): Promise<RunsPage> {
  const access = await requireAccess(caller, slug, "reader");
  const { branch, cursor, limit } = validate(runsQuery, input);
  const wanted = { before: cursor, branch: branch === EVERY_BRANCH ? undefined : branch, limit: limit + 1 };
  const runs = await describeRuns(access, wanted);
  return {
    items: runs.slice(0, limit),
    nextCursor: runs.length > limit ? String(runs[limit - 1]?.id) : null,
  };
}

export async function describeRuns({ project, role }: Access, wanted: Parameters<typeof findRuns>[1]) {
  // Asked on both sides, so that a run that starts or ends meanwhile is not taken for one that was cut short.
  const wasImporting = await isImporting(project.id);
  const rows = await findRuns(project.id, wanted);
  const mayBeRunning = wasImporting || (await isImporting(project.id));
  return rows.map(
    ({ isNewest, sender, createdAt, finishedAt, ...run }): RunRecord => ({
      ...run,
      sender: role === null ? null : sender,
      state: finishedAt ? "finished" : isNewest && mayBeRunning ? "running" : "cut-short",
      createdAt: createdAt.toISOString(),
      finishedAt: finishedAt?.toISOString() ?? null,
    }),
  );
}

export type RepositoryBranches = Awaited<ReturnType<typeof listBranches>>[number];

/** Each repository whose runs name a branch. */
export async function listBranches(caller: Caller, slug: string) {
  const { project } = await requireAccess(caller, slug, "reader");
  const repositories = groupBy(await findBranches(project.id), ({ repository }) => repository);
  return [...repositories].map(([repository, branches]) => ({
    repository,
    defaultName: branches.find(({ isDefault }) => isDefault)?.name ?? null,
    names: branches.map(({ name }) => name),
  }));
}
