// A small project's report and standings are computed on request. A big one's are stored, and a job keeps them fresh.
import type { Standing } from "@/lib/consensus/leaderboard";
import { enqueue } from "@/lib/db/engine/jobs";
import { withLease } from "@/lib/db/engine/leases";
import { findAudit } from "@/lib/db/findings/audit";
import { allProjects, getProject, type ProjectWithTracker } from "@/lib/db/projects/projects";
import { hasManyVotes, isBig } from "@/lib/db/projects/size";
import { type Census, takeCensus } from "@/lib/db/reports/census";
import {
  deleteSnapshots,
  findSnapshot,
  latestChanges,
  saveSnapshots,
  snapshotKeys,
} from "@/lib/db/reports/snapshots";
import { isImporting } from "@/lib/db/runs/lease";
import { digest } from "@/lib/finding/candidate";
import { runHeavyWork } from "@/lib/projects/heavy-work";
import { listsBehind } from "./compute/lists";
import { readSome } from "./compute/readings";
import { expertWork, publicFigures, weighCensus } from "./compute/report";
import { computeStandings, type Period } from "./compute/standings";

/** Raise it when the shape of a snapshot changes. */
const VERSION = "6:";
const POLL_SECONDS = 10;
/** Work that gives way to a snapshot gets its turn in between. */
const LEAST_REST_SECONDS = 1;
const READING_MS = 1_000;

type ReportData = Awaited<ReturnType<typeof computeReport>>;
type Dated<Data> = { computedAt: Date; data: Data };

async function computeReport(project: ProjectWithTracker, census: Census, now: Date) {
  await readSome(census, READING_MS);
  const weighed = await weighCensus(project, census, "page");
  const figures = await publicFigures(project, census, weighed, now);
  return {
    ...figures,
    lists: listsBehind(figures, weighed.fitted),
    needsExpert: await expertWork(project, census),
  };
}

export async function currentReport(project: ProjectWithTracker): Promise<Dated<ReportData>> {
  if (await isBig(project.id)) return stored(project.id, "report");
  const computedAt = new Date();
  const data = await computeReport(project, await takeCensus(project), computedAt);
  return { computedAt, data };
}

/** Hidden reviewers are among them. */
export async function currentStandings<Wanted extends Period>(
  project: ProjectWithTracker,
  periods: readonly Wanted[],
): Promise<Dated<Record<Wanted, Standing[]>>> {
  let computedAt = new Date();
  if (!(await hasManyVotes(project.id))) {
    const census = await takeCensus(project, { onlyVoted: true });
    return { computedAt, data: await computeStandings(project, census, computedAt) };
  }
  const data = {} as Record<Wanted, Standing[]>;
  for (const period of periods)
    ({ computedAt, data: data[period] } = await stored<Standing[]>(project.id, period));
  return { computedAt, data };
}

/** Only the first request for a project waits for the computation. */
async function stored<Data>(projectId: number, name: "report" | Period): Promise<Dated<Data>> {
  let snapshot = await findSnapshot(projectId, name);
  if (!snapshot?.key.startsWith(VERSION)) {
    await renewUnless(projectId, (key) => key.startsWith(VERSION));
    await enqueue("snapshot", projectId, POLL_SECONDS);
    snapshot = await findSnapshot(projectId, name);
  }
  if (!snapshot) throw new Error(`Project ${projectId} has no snapshot “${name}”.`);
  return { computedAt: snapshot.computedAt, data: JSON.parse(snapshot.data) };
}

async function keyOf(project: ProjectWithTracker): Promise<string> {
  // The hour moves the periods on, and brings in what is not watched: readings and the crowd's "cannot tell".
  const hour = new Date().toISOString().slice(0, 13);
  return (
    VERSION +
    digest({ ...project, tracker: null }, await latestChanges(project.id), await findAudit(project), hour)
  );
}

async function areAll(projectId: number, isGood: (storedKey: string) => boolean): Promise<boolean> {
  const keys = await snapshotKeys(projectId);
  return keys.length > 0 && keys.every(isGood);
}

function renewUnless(
  projectId: number,
  isGood: (storedKey: string, key: string) => boolean,
  stop?: AbortSignal,
) {
  const renew = async (signal: AbortSignal) => {
    const key = await keyOf(await getProject(projectId));
    if (await areAll(projectId, (storedKey) => isGood(storedKey, key))) return;
    await runHeavyWork("snapshot", takeSnapshots, { projectId, argument: key, signal });
  };
  return withLease(`snapshot:${projectId}`, renew, stop);
}

export async function takeSnapshots(projectId: number, key: string): Promise<void> {
  const project = await getProject(projectId);
  const computedAt = new Date();
  const census = await takeCensus(project);
  const parts = {
    ...(await computeStandings(project, census, computedAt)),
    report: await computeReport(project, census, computedAt),
  };
  await saveSnapshots(
    Object.entries(parts).map(([name, data]) => ({
      projectId,
      name,
      key,
      computedAt,
      data: JSON.stringify(data),
    })),
  );
}

/** The job. It takes new snapshots only if something has changed, and then asks to run again. */
export async function refreshSnapshots(projectId: number, stop?: AbortSignal): Promise<void> {
  if (!(await isBig(projectId))) return deleteSnapshots(projectId);
  const started = Date.now();
  // Half of a run is no state to report.
  if (!(await isImporting(projectId)))
    await renewUnless(projectId, (storedKey, key) => storedKey === key, stop);
  const spent = Math.round((Date.now() - started) / 1000);
  await enqueue("snapshot", projectId, Math.max(LEAST_REST_SECONDS, POLL_SECONDS - spent));
}

/** Starts the job for a project that has grown big, or whose job was lost. */
export async function enqueueSnapshots(): Promise<void> {
  for (const { id } of await allProjects()) if (await isBig(id)) await enqueue("snapshot", id);
}
