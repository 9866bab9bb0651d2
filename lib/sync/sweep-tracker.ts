import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import { withLease } from "@/lib/db/engine/leases";
import { getProject } from "@/lib/db/projects/projects";
import { markUnseenIssuesGone, UNREADABLE_ISSUE, updateTracker } from "@/lib/db/trackers/trackers";
import { AppError } from "@/lib/errors";
import { serverGithub } from "@/lib/github/client";
import { GithubError, isMissing } from "@/lib/github/failure";
import { IssueImporter } from "@/lib/ingest/issues/issue-importer";
import type { ImportSummary } from "@/lib/ingest/summary";
import { concealTracker, confirmTracker } from "./confirm-tracker";
import { PageReader } from "./page-reader";
import { takeIssues } from "./take-issues";

const SWEEP_EVERY_MS = 30 * 60_000;
const RETRY_MS = 5 * 60_000;

export type SweepOptions = {
  summary?: ImportSummary;
  onProgress?: (done: number, total: number) => void;
  signal?: AbortSignal;
  /** Gives way to a sweep that finished while this one waited. */
  onlyIfDue?: boolean;
};

/** Reads every issue with its reactions, since a reaction has no webhook and leaves `updatedAt` alone. */
export function sweepTracker(projectId: number, options: SweepOptions = {}): Promise<void> {
  const sweep = async (signal: AbortSignal) => {
    try {
      await sweepPages(projectId, { ...options, signal });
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
  return withLease(`sweep:${projectId}`, sweep, options.signal);
}

async function sweepPages(
  projectId: number,
  { summary, onProgress, signal, onlyIfDue }: SweepOptions,
): Promise<void> {
  const project = await getProject(projectId);
  const { tracker } = project;
  if (!tracker || (onlyIfDue && tracker.nextSweepAt > new Date())) return;
  const pages = new PageReader(serverGithub(signal), tracker.name, signal);
  const importer = new IssueImporter(project, summary);
  if (!tracker.sweepStartedAt)
    await updateTracker(projectId, { sweepStartedAt: new Date(), sweepDone: 0, sweepSeen: [] });

  let { sweepCursor: cursor } = tracker;
  let done = tracker.sweepStartedAt ? tracker.sweepDone : 0;
  for (let hasMore = true; hasMore; ) {
    const { page, readAt } = await pages.read(cursor).catch(async (error) => {
      throw isMissing(error, "repository") ? await concealTracker(tracker) : error;
    });
    await confirmTracker(tracker, page.repository);
    await takeIssues(importer, project, tracker.name, page.issues, readAt);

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
      problem: null,
    });
    onProgress?.(done, page.total);
  }

  await importer.finish();
  await transaction(async () => {
    await markUnseenIssuesGone(projectId);
    const times = { sweptAt: new Date(), nextSweepAt: new Date(Date.now() + SWEEP_EVERY_MS) };
    await updateTracker(projectId, { sweepStartedAt: null, sweepCursor: null, sweepSeen: [], ...times });
    if (tracker.writes === "on") await enqueue("labels", projectId);
  });
}
