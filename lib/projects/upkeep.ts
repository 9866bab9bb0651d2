// Work that keeps something derived from a whole project current. Whether it is due follows from the data alone.
import { enqueue } from "@/lib/db/engine/jobs";
import { isAnyHeld, withLease } from "@/lib/db/engine/leases";
import {
  type ComputationId,
  type ComputationInputs,
  findComputation,
  recordComputation,
} from "@/lib/db/projects/computations";
import { findProject, type ProjectWithTracker } from "@/lib/db/projects/projects";
import { runHeavyWork } from "./heavy-work";

export type Upkeep = {
  /** Also that of its job. */
  name: ComputationId["name"];
  /** Digests of all that the result depends on. */
  inputsOf(project: ProjectWithTracker): Promise<ComputationInputs>;
  work(project: ProjectWithTracker): Promise<void>;
  /** How long new data may wait after a run. New rules never wait. */
  restSeconds?(projectId: number): Promise<number>;
};

const leaseOf = ({ name }: Upkeep, projectId: number) => `${name}:${projectId}`;

export const runUpkeep = (upkeep: Upkeep, projectId: number): Promise<void> =>
  withLease(leaseOf(upkeep, projectId), () => runUnderLease(upkeep, projectId));

/** Like the job, but without its rest: on return, the result follows from the data as it was at the call. */
export const catchUpUpkeep = (upkeep: Upkeep, projectId: number): Promise<void> =>
  runUpkeepIfDue({ ...upkeep, restSeconds: undefined }, projectId);

/** Runs `work` while no run is half done. It is told the digest of the data that the last one read. */
export const betweenUpkeeps = <Result>(
  upkeep: Upkeep,
  projectId: number,
  work: (dataKey: string | null) => Promise<Result>,
  stop?: AbortSignal,
): Promise<Result> =>
  withLease(
    leaseOf(upkeep, projectId),
    async () => work((await findComputation({ projectId, name: upkeep.name }))?.dataKey ?? null),
    stop,
  );

/** The job. */
export function runUpkeepIfDue(upkeep: Upkeep, projectId: number, stop?: AbortSignal): Promise<void> {
  const run = async (signal: AbortSignal) => {
    const project = await findProject({ id: projectId });
    if (project && (await isDue(upkeep, project)))
      await runHeavyWork(upkeep.name, (id) => runUnderLease(upkeep, id), { projectId, signal });
  };
  return withLease(leaseOf(upkeep, projectId), run, stop);
}

/** Makes up for a job that was lost, or never queued. */
export async function enqueueIfDue(upkeep: Upkeep, project: ProjectWithTracker): Promise<void> {
  const isRunning = await isAnyHeld(leaseOf(upkeep, project.id));
  if (!isRunning && (await isDue(upkeep, project))) await enqueue(upkeep.name, project.id);
}

/** The inputs are read first, so a change that comes during the work leaves it due. */
export async function runUnderLease({ name, inputsOf, work }: Upkeep, projectId: number): Promise<void> {
  const project = await findProject({ id: projectId });
  if (project) await recordComputation({ projectId, name }, await inputsOf(project), () => work(project));
}

async function isDue({ name, inputsOf, restSeconds }: Upkeep, project: ProjectWithTracker): Promise<boolean> {
  const last = await findComputation({ projectId: project.id, name });
  if (!last) return true;
  const { rulesKey, dataKey } = await inputsOf(project);
  if (rulesKey !== last.rulesKey) return true;
  if (dataKey === last.dataKey) return false;
  const rest = (await restSeconds?.(project.id)) ?? 0;
  return rest === 0 || last.finishedAt.getTime() + rest * 1000 <= Date.now();
}
