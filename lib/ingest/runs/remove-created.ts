// Takes back the findings that a mistaken import created.

import { z } from "zod";
import { type Access, type Caller, requireAccess } from "@/lib/accounts/access";
import { ticked } from "@/lib/accounts/form-values";
import { logChanges } from "@/lib/accounts/log-changes";
import { inBatches } from "@/lib/collections";
import { withLease } from "@/lib/db/engine/leases";
import { isImporting, runsLease } from "@/lib/db/runs/lease";
import { deleteUnjudged, findCreatedBy } from "@/lib/db/runs/removal";
import { deleteUnusedLocalSource } from "@/lib/db/source/local-sources";
import { AppError } from "@/lib/errors";
import { runId } from "@/lib/finding/filters";
import { validate } from "@/lib/validate";
import { describeRuns } from "./list-runs";

/** Votes wait for a batch on embedded Postgres. */
const BATCH = 500;

const choice = z.object({ run: runId, includesRepeated: ticked });

async function sortCreated(access: Access, id: number) {
  const [run] = await describeRuns(access, { id, limit: 1 });
  if (!run) throw new AppError("not_found", "There is no such run.");
  const created = await findCreatedBy(id);
  const removable = created.filter(({ mustStay }) => !mustStay);
  return {
    run,
    kept: created.length - removable.length,
    /** No later run has reported them. */
    once: removable.filter(({ isRepeated }) => !isRepeated),
    repeated: removable.filter(({ isRepeated }) => isRepeated),
  };
}

export type RemovalPreview = Awaited<ReturnType<typeof previewRemoval>>;

export async function previewRemoval(caller: Caller, slug: string, input: unknown) {
  const access = await requireAccess(caller, slug, "maintainer");
  const { run, kept, once, repeated } = await sortCreated(access, validate(choice, input).run);
  return { run, kept, once: once.length, repeated: repeated.length };
}

/** Returns how many were removed. One that has a vote, a comment, a ruling or an issue by then stays. */
export async function removeCreated(caller: Caller, slug: string, input: unknown): Promise<number> {
  const access = await requireAccess(caller, slug, "maintainer");
  const { run, includesRepeated } = validate(choice, input);
  const projectId = access.project.id;
  if (await isImporting(projectId))
    throw new AppError("conflict", "An import is running in this project. Try again when it has ended.");
  return withLease(runsLease(projectId), async () => {
    const { once, repeated } = await sortCreated(access, run);
    const ids = [...once, ...(includesRepeated ? repeated : [])].map(({ id }) => id);
    let removed = 0;
    for (const batch of inBatches(ids, BATCH)) removed += await deleteUnjudged(projectId, batch);
    if (removed === 0) return 0;
    await logChanges(
      { projectId, actorId: access.reviewer.id },
      {},
      { removedFindings: `${removed} of run ${run}` },
    );
    await deleteUnusedLocalSource(projectId);
    return removed;
  });
}
