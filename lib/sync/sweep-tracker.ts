import { requireStillOpen } from "@/lib/accounts/access";
import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import { withLease } from "@/lib/db/engine/leases";
import { getProject, type TrackerRow } from "@/lib/db/projects/projects";
import { isTied, markUnseenIssuesGone, UNREADABLE_ISSUE, updateTracker } from "@/lib/db/trackers/trackers";
import { AppError } from "@/lib/errors";
import { serverGithub } from "@/lib/github/client";
import { GithubError, isMissing } from "@/lib/github/failure";
import { IssueImporter } from "@/lib/ingest/issues/issue-importer";
import { loggingImport } from "@/lib/ingest/log-import";
import { emptySummary, type ImportSummary } from "@/lib/ingest/summary";
import { concealTracker } from "./confirm-tracker";
import { LARGEST_PAGE, PageReader } from "./page-reader";
import { takePage } from "./take-issues";

const SWEEP_EVERY_MS = 30 * 60_000;
const RETRY_MS = 5 * 60_000;

export const sweepLease = (projectId: number): string => `sweep:${projectId}`;

export type SweepOptions = {
  summary?: ImportSummary;
  onProgress?: (done: number, total: number) => void;
  signal?: AbortSignal;
  /** Gives way to a sweep that finished while this one waited. */
  onlyIfDue?: boolean;
  /** Whoever is importing the tracker. Without one, only a tracker's first sweep is logged as an import. */
  importerId?: number;
};

/** Reads every issue with its reactions, since a reaction has no webhook and leaves `updatedAt` alone. */
export function sweepTracker(projectId: number, options: SweepOptions = {}): Promise<void> {
  const sweep = async (signal: AbortSignal) => {
    const { tracker, archivedAt } = await getProject(projectId);
    if (!tracker || archivedAt) return;
    const { summary = emptySummary(), importerId: actorId = null } = options;
    const sweepAll = async () => {
      while (await sweepPages(projectId, { ...options, summary, signal }));
    };
    try {
      const isImport = actorId !== null || tracker.sweptAt === null;
      await (isImport ? loggingImport({ projectId, actorId }, summary, sweepAll) : sweepAll());
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      const retryAt = error instanceof GithubError ? error.details.retryAt : undefined;
      await updateTracker(projectId, {
        problem: error.message,
        nextSweepAt: retryAt ?? new Date(Date.now() + RETRY_MS),
      });
      throw error;
    }
  };
  return withLease(sweepLease(projectId), sweep, options.signal);
}

/** Goes on with the sweep that was cut short, if there is one. True if someone wants another, begun after they asked. */
async function sweepPages(
  projectId: number,
  { summary, onProgress, signal, onlyIfDue }: SweepOptions,
): Promise<boolean> {
  const due = (await getProject(projectId)).tracker;
  if (!due || (onlyIfDue && due.nextSweepAt > new Date())) return false;
  const github = serverGithub(signal);
  if (!due.sweepStartedAt) await beginSweep(projectId);
  const project = await getProject(projectId);
  const { tracker } = project;
  if (!tracker) return false;
  const pages = new PageReader(github, tracker.name, tracker.sweepPageSize, signal);
  const importer = new IssueImporter(project, summary);

  let { sweepCursor: cursor, sweepDone: done } = tracker;
  for (let hasMore = true; hasMore; ) {
    const { page, readAt } = await pages.read(cursor).catch(async (error) => {
      throw isMissing(error, "repository") ? await concealTracker(tracker) : error;
    });
    if (!(await isTied(tracker))) return false;
    await requireStillOpen(projectId);
    await takePage(github, importer, { ...project, tracker }, { page, readAt });

    cursor = page.endCursor ?? cursor;
    done += page.issues.length + page.unreadable;
    hasMore = page.hasNextPage;
    const seen = page.issues.map(({ issue }) => issue.number);
    if (page.unreadable > 0) seen.push(UNREADABLE_ISSUE);
    await updateTracker(projectId, {
      sweepCursor: cursor,
      sweepDone: done,
      sweepTotal: page.total,
      sweepSeen: { push: seen },
      sweepPageSize: pages.size,
      problem: null,
    });
    onProgress?.(done, page.total);
  }

  await importer.finish();
  return endSweep(tracker);
}

const beginSweep = (projectId: number) =>
  updateTracker(projectId, {
    sweepStartedAt: new Date(),
    sweepDone: 0,
    sweepSeen: [],
    sweepPageSize: LARGEST_PAGE,
    isSweepWanted: false,
  });

function endSweep({ projectId, sweepStartedAt, writes }: TrackerRow): Promise<boolean> {
  return transaction(async () => {
    await markUnseenIssuesGone(projectId);
    await updateTracker(projectId, {
      sweptAt: sweepStartedAt,
      sweepStartedAt: null,
      sweepCursor: null,
      sweepSeen: [],
    });
    if (writes === "on") await enqueue("labels", projectId);
    // The update above holds the row, so a request cannot slip in between this reading and the next write.
    if ((await getProject(projectId)).tracker?.isSweepWanted) return true;
    await updateTracker(projectId, { nextSweepAt: new Date(Date.now() + SWEEP_EVERY_MS) });
    return false;
  });
}

/** Asks for a whole sweep that begins after now. One that is under way is finished first. */
export const wantSweep = (projectId: number): Promise<void> =>
  updateTracker(projectId, { isSweepWanted: true, nextSweepAt: new Date(), problem: null });
