// Votes change what is known of their reviewers, so a refit follows them.

import { enqueue } from "@/lib/db/engine/jobs";
import { firstInPeriod } from "@/lib/db/engine/leases";
import { isTooMuchInPlace } from "@/lib/projects/heavy-work";

/** A burst of votes shares one refit. */
const DELAY_SECONDS = 15;
/** In a huge project a few more votes teach little, and one refit after another would keep a processor busy. */
const REST_SECONDS = 300;

export const relearnSoon = (projectId: number): Promise<void> => enqueue("relearn", projectId, DELAY_SECONDS);

/** The job. It is not the refit itself, so that a change of rules or members never waits for the rest to end. */
export async function relearn(projectId: number): Promise<void> {
  const isResting =
    (await isTooMuchInPlace("refit", projectId)) &&
    !(await firstInPeriod(`relearn:${projectId}`, REST_SECONDS));
  await (isResting ? relearnSoon(projectId) : enqueue("refit", projectId));
}
