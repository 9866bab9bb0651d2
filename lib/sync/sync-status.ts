import { type Caller, requireAccess } from "@/lib/accounts/access";
import { findBudget } from "@/lib/db/trackers/budgets";
import { summarizePushes } from "@/lib/db/trackers/pushes";
import { SERVER_BUDGET } from "@/lib/github/client";
import { repositoryUrl } from "@/lib/github/links";
import { describeProblem } from "@/lib/github/push-problems";

export async function syncStatus(caller: Caller, slug: string) {
  const { project } = await requireAccess(caller, slug, "maintainer", "to read");
  if (!project.tracker) return null;
  const { name, sweptAt, nextSweepAt, sweepStartedAt, sweepDone, sweepTotal, problem, writes, writeProblem } =
    project.tracker;
  const { writesDone, writesTotal, unapproved } = project.tracker;
  const pushes = await summarizePushes(project.id);
  const budget = await findBudget(SERVER_BUDGET);
  const isArchived = project.archivedAt !== null;
  const isSweeping = !problem && !isArchived && (sweepStartedAt !== null || nextSweepAt <= new Date());
  return {
    name,
    url: repositoryUrl(name),
    sweptAt,
    nextSweepAt,
    problem,
    writes,
    writeProblem,
    isArchived,
    isHeld: project.tracker.isHeld,
    writing:
      writes === "on" && !isArchived && writesTotal > 0 ? { done: writesDone, total: writesTotal } : null,
    unapproved: writes === "on" ? unapproved : 0,
    sweep: isSweeping ? { done: sweepStartedAt ? sweepDone : 0, total: sweepTotal } : null,
    waiting: pushes.reduce((sum, { problem, count }) => sum + (problem ? 0 : count), 0),
    failed: pushes.flatMap(({ problem, ...push }) =>
      problem ? [{ ...push, ...describeProblem(problem) }] : [],
    ),
    rateLimit:
      budget?.remaining != null && budget.resetAt
        ? { remaining: budget.remaining, resetAt: budget.resetAt }
        : null,
  };
}
export type SyncStatus = NonNullable<Awaited<ReturnType<typeof syncStatus>>>;
