// What a job last worked from. Comparing that with the present data tells whether the job is due.
import { db } from "@/lib/db/engine/client";
import type { Computation } from "@/lib/db/generated/client";

export type ComputationId = { projectId: number; name: "recompute" | "prepare" };
export type ComputationInputs = Pick<Computation, "rulesKey" | "dataKey">;

export const findComputation = (id: ComputationId): Promise<Computation | null> =>
  db().computation.findUnique({ where: { projectId_name: id } });

/** Work that is cut short leaves no record, and so is due again. */
export async function recordComputation(
  id: ComputationId,
  inputs: ComputationInputs,
  work: () => Promise<void>,
): Promise<void> {
  await db().computation.deleteMany({ where: id });
  await work();
  const isStillThere = await db().project.count({ where: { id: id.projectId } });
  if (isStillThere) await db().computation.create({ data: { ...id, ...inputs, finishedAt: new Date() } });
}
