import { inBatches } from "@/lib/collections";
import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import { withLease } from "@/lib/db/engine/leases";
import { type DerivedStatus, saveSkills, saveStatusesIfCurrent } from "@/lib/db/findings/statuses";
import { findProject, updateProject } from "@/lib/db/projects/projects";
import { isBig } from "@/lib/db/projects/size";
import { countedVotesOf, takeCensus } from "@/lib/db/reports/census";
import { statusDeriver } from "./derive-status";
import { fitCensus } from "./fit-census";

const BATCH = 500;

/** Smaller moves in confidence are not worth a write. */
const NOTICEABLE = 0.0005;

/** Commits a change on which statuses depend. A small project's follow before this returns, and a big one's by a job. */
export async function changeAndRecompute(projectId: number, change: () => Promise<void>): Promise<void> {
  const isLeftToJob = await isBig(projectId);
  await transaction(async () => {
    await change();
    if (isLeftToJob) await enqueue("refit", projectId);
  });
  if (!isLeftToJob) await recomputeConsensus(projectId);
}

/** Learns each reviewer's skill again, and derives every status anew. */
export function recomputeConsensus(projectId: number): Promise<void> {
  return withLease(`refit:${projectId}`, async () => {
    const project = await findProject({ id: projectId });
    if (!project) return;
    const census = await takeCensus(project, { onlyVoted: true });
    const { fit } = await fitCensus(project, census, "all");
    const { shared, reviewers } = fit.model;
    await transaction(async () => {
      await updateProject(projectId, { model: { ...shared, calibration: { ...shared.calibration } } });
      await saveSkills(projectId, reviewers);
    });

    const derive = await statusDeriver(project, shared);
    const skills = new Map(reviewers.map((record) => [record.reviewer, record]));
    for (const batch of inBatches(census.findings, BATCH)) {
      const changed = batch.flatMap((finding) => {
        const votes = countedVotesOf(finding, census).map(({ reviewer, verdict, isExpert, changedAt }) => ({
          reviewerId: Number(reviewer),
          verdict,
          isExpert,
          changedAt: new Date(changedAt),
          skill: skills.get(reviewer) ?? null,
        }));
        const settledAt = finding.settledAt === null ? null : new Date(finding.settledAt);
        const next = derive(
          { ruling: finding.ruling, settledAt },
          votes,
          fit.items.get(finding.id)?.probabilities,
        );
        return differs(finding, next) ? [{ id: finding.id, voteVersion: finding.voteVersion, ...next }] : [];
      });
      await saveStatusesIfCurrent(changed);
    }
    if (project.tracker?.writes === "on") await enqueue("labels", projectId);
  });
}

const differs = (stored: Omit<DerivedStatus, "priority" | "settledAt">, next: DerivedStatus): boolean =>
  stored.status !== next.status ||
  stored.verdict !== next.verdict ||
  stored.voteCount !== next.voteCount ||
  Math.abs((stored.confidence ?? 0) - (next.confidence ?? 0)) > NOTICEABLE;
