import { db } from "@/lib/db/engine/client";
import { execute, sql } from "@/lib/db/engine/sql";
import type { Prisma } from "@/lib/db/generated/client";
import type { TrackerRow } from "@/lib/db/projects/projects";

/** Stands in `sweepSeen` for an entry that GitHub listed as null. */
export const UNREADABLE_ISSUE = 0;

export const findTracker = (where: { name: string } | { githubId: number }) =>
  db().tracker.findUnique({
    where,
    omit: { sweepSeen: true },
    include: { project: { select: { slug: true } } },
  });

export async function insertTracker(data: Prisma.TrackerCreateManyInput): Promise<void> {
  await db().tracker.create({ data });
}

export async function updateTracker(
  projectId: number,
  data: Prisma.TrackerUpdateManyMutationInput,
): Promise<void> {
  await db().tracker.updateMany({ where: { projectId }, data });
}

/**
 * Call it in a transaction. Where a file has brought an issue in a second time, under the new name, that finding
 * gives way to the one that has been kept in step.
 */
export async function renameTracker({ projectId, name }: TrackerRow, newName: string): Promise<void> {
  await execute(sql`
    UPDATE "Finding" SET tracker = NULL, "sourceKey" = id
    WHERE "projectId" = ${projectId} AND tracker = ${newName}
      AND number IN (SELECT number FROM "Finding" WHERE "projectId" = ${projectId} AND tracker = ${name})`);
  await execute(sql`
    UPDATE "Finding" SET tracker = ${newName}, "sourceKey" = replace("sourceKey", ${`:${name}#`}, ${`:${newName}#`})
    WHERE "projectId" = ${projectId} AND tracker = ${name}`);
  await updateTracker(projectId, { name: newName });
}

export async function deleteTracker(projectId: number): Promise<void> {
  await db().tracker.deleteMany({ where: { projectId } });
}

export const isTied = async ({ projectId, githubId }: TrackerRow): Promise<boolean> =>
  (await db().tracker.count({ where: { projectId, githubId } })) > 0;

/** The findings lose the tracker's name, since it now leads to other issues. */
export const forgetIssues = ({ projectId, name }: TrackerRow): Promise<void> =>
  execute(sql`
    UPDATE "Finding" SET tracker = NULL, "sourceKey" = id, "issueState" = 'gone'
    WHERE "projectId" = ${projectId} AND tracker = ${name}`);

/** Those that came from the tracker's issues, and hold no judgement or comment that GitHub could not give again. */
export async function deleteUntouchedFindings({ projectId, name }: TrackerRow): Promise<void> {
  const cameFromIssue = { tracker: name, sourceKey: { startsWith: "issue:" }, series: null, fromPage: false };
  const isUntouched = {
    ruling: null,
    history: { none: { origin: "here" } },
    comments: { none: {} },
  } as const;
  await db().finding.deleteMany({ where: { projectId, ...cameFromIssue, ...isUntouched } });
}

/** A tracker that some of the project's findings came from: the one named, or else any. */
export const findSourceTracker = async (projectId: number, name?: string): Promise<string | null> =>
  (
    await db().finding.findFirst({
      where: { projectId, tracker: name ?? { not: null } },
      select: { tracker: true },
    })
  )?.tracker ?? null;

/** Those of archived projects are left alone. */
export const listTrackers = () =>
  db().tracker.findMany({
    where: { project: { archivedAt: null } },
    select: { projectId: true, nextSweepAt: true, writes: true },
  });

export const findFindingsOfIssues = (projectId: number, tracker: string, numbers: number[]) =>
  db().finding.findMany({
    where: { projectId, tracker, number: { in: numbers } },
    select: { id: true, number: true, codeChangedAt: true },
  });

/** A sweep that has read its last page must not take newer issues for removed ones. */
export const markIssuesSeen = (projectId: number, numbers: number[]): Promise<void> =>
  updateTracker(projectId, { sweepSeen: { push: numbers } });

/** After a sweep that could read every entry, an issue that it did not meet was deleted or transferred. */
export async function markUnseenIssuesGone(projectId: number): Promise<void> {
  await execute(sql`
    UPDATE "Finding" f SET "issueState" = 'gone' FROM "Tracker" t
    WHERE t."projectId" = ${projectId} AND f."projectId" = ${projectId} AND f.tracker = t.name
      AND f."issueState" IS DISTINCT FROM 'gone' AND f."createdAt" <= t."sweepStartedAt"
      AND ${UNREADABLE_ISSUE}::int <> ALL(t."sweepSeen")
      AND f.number NOT IN (SELECT unnest("sweepSeen") FROM "Tracker" WHERE "projectId" = ${projectId})`);
}
