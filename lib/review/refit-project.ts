import { inBatches } from "@/lib/collections";
import { countedVotesOf, takeCensus } from "@/lib/db/census";
import { transaction } from "@/lib/db/client";
import { enqueue } from "@/lib/db/jobs";
import { withLease } from "@/lib/db/leases";
import { isBig } from "@/lib/db/project-size";
import { findProject, updateProject } from "@/lib/db/projects";
import { saveSkills, saveTalliesIfCurrent, type Tally } from "@/lib/db/tallies";
import { fitCensus } from "./fit-census";
import { tallier } from "./tally";

const BATCH = 500;

/** Smaller moves in confidence are not worth a write. */
const NOTICEABLE = 0.0005;

/** Commits a change on which statuses depend. A small project's follow before this returns, and a big one's by a job. */
export async function changeAndRefit(projectId: number, change: () => Promise<void>): Promise<void> {
  const isLeftToJob = await isBig(projectId);
  await transaction(async () => {
    await change();
    if (isLeftToJob) await enqueue("refit", projectId);
  });
  if (!isLeftToJob) await refitProject(projectId);
}

/** Learns each reviewer's skill again, and derives every status anew. */
export function refitProject(projectId: number): Promise<void> {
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

    const tally = await tallier(project, shared);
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
        const next = tally(
          { ruling: finding.ruling, settledAt },
          votes,
          fit.items.get(finding.id)?.probabilities,
        );
        return differs(finding, next) ? [{ id: finding.id, voteVersion: finding.voteVersion, ...next }] : [];
      });
      await saveTalliesIfCurrent(changed);
    }
    if (project.tracker?.writes === "on") await enqueue("labels", projectId);
  });
}

const differs = (stored: Omit<Tally, "priority" | "settledAt">, next: Tally): boolean =>
  stored.status !== next.status ||
  stored.verdict !== next.verdict ||
  stored.voteCount !== next.voteCount ||
  Math.abs((stored.confidence ?? 0) - (next.confidence ?? 0)) > NOTICEABLE;
