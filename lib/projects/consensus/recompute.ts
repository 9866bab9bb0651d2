// Learns each reviewer's skill again from all of a project's votes, and derives every status anew.
import { inBatches } from "@/lib/collections";
import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import { findAudit } from "@/lib/db/findings/audit";
import { startRounds } from "@/lib/db/findings/audit-rounds";
import { followDisputes } from "@/lib/db/findings/inbox";
import {
  countVoteChanges,
  type DerivedStatus,
  lockFindings,
  saveStatusesIfCurrent,
} from "@/lib/db/findings/statuses";
import { latestChangeId } from "@/lib/db/projects/changes";
import { listStandings, saveSkills } from "@/lib/db/projects/participants";
import { type ProjectWithTracker, updateProject } from "@/lib/db/projects/projects";
import { isBig } from "@/lib/db/projects/size";
import { type CensusFinding, countedVotesOf, takeCensus } from "@/lib/db/reports/census";
import { digest } from "@/lib/finding/candidate";
import { isTooMuchInPlace } from "@/lib/projects/heavy-work";
import { applyRules } from "@/lib/projects/standing-rules/apply-rules";
import { runUpkeep, type Upkeep } from "@/lib/projects/upkeep";
import { statusDeriver } from "./derive-status";
import { fitCensus } from "./fit-census";

const BATCH = 500;

/** Smaller moves in confidence are not worth a write. */
const NOTICEABLE = 0.0005;

/** In a huge project a few more votes teach little, and one run after another would keep a processor busy. */
const REST_SECONDS = 300;

export const RECOMPUTE: Upkeep = {
  name: "recompute",
  inputsOf,
  work: fitAndDerive,
  restSeconds: async (projectId) => ((await isTooMuchInPlace("recompute", projectId)) ? REST_SECONDS : 0),
};

export const recomputeConsensus = (projectId: number): Promise<void> => runUpkeep(RECOMPUTE, projectId);

/** Commits a change on which statuses depend. A small project's follow before this returns, and a big one's by a job. */
export async function changeAndRecompute(projectId: number, change: () => Promise<void>): Promise<void> {
  const isLeftToJob = await isBig(projectId);
  await transaction(async () => {
    await change();
    if (isLeftToJob) await enqueue("recompute", projectId);
  });
  if (!isLeftToJob) await recomputeConsensus(projectId);
}

async function inputsOf(project: ProjectWithTracker) {
  const { id, isPublic, threshold, agreeingVotes, crowdSettlesDesirable } = project;
  const audit = (await findAudit(project)).map((drawn) => drawn.id);
  // The log also shows a change that was made and taken back during one run.
  const members = [await listStandings(id), await latestChangeId(id)];
  return {
    rulesKey: digest(isPublic, threshold, agreeingVotes, crowdSettlesDesirable, audit, members),
    dataKey: String(await countVoteChanges(id)),
  };
}

async function fitAndDerive(project: ProjectWithTracker): Promise<void> {
  // An import applies them itself. This follows every other change to what a filter matches, such as the scope.
  await applyRules(project);
  const census = await takeCensus(project, { onlyVoted: true });
  const { fit } = await fitCensus(project, census, "all");
  const { shared, reviewers } = fit.model;
  await transaction(async () => {
    await updateProject(project.id, { model: { ...shared, calibration: { ...shared.calibration } } });
    await saveSkills(project.id, reviewers);
  });

  const derive = await statusDeriver(project, shared);
  const skills = new Map(reviewers.map((record) => [record.reviewer, record]));
  for (const batch of inBatches(census, BATCH)) {
    const changed = batch.flatMap((finding) => {
      const votes = countedVotesOf(finding).map(({ reviewer, verdict, isExpert, changedAt }) => ({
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
    // A reviewer who has become an expert may have answered the audit.
    await startRounds(project, changed);
    const disputed = [...batch, ...changed].filter(({ status }) => status === "disputed");
    await saveFollowingDisputes(
      changed,
      disputed.map(({ id }) => id),
    );
  }
  if (project.tracker?.writes === "on") await enqueue("labels", project.id);
}

/** A change of roles can begin or end a dispute, or change who is part of it. */
function saveFollowingDisputes(
  changed: Parameters<typeof saveStatusesIfCurrent>[0],
  disputedIds: string[],
): Promise<void> {
  if (disputedIds.length === 0) return saveStatusesIfCurrent(changed);
  return transaction(async () => {
    await lockFindings([...disputedIds, ...changed.map(({ id }) => id)]);
    await saveStatusesIfCurrent(changed);
    await followDisputes(disputedIds);
  });
}

const differs = (stored: CensusFinding, next: DerivedStatus): boolean =>
  stored.status !== next.status ||
  stored.verdict !== next.verdict ||
  stored.voteCount !== next.voteCount ||
  Math.abs((stored.confidence ?? 0) - (next.confidence ?? 0)) > NOTICEABLE;
