import { groupBy } from "@/lib/collections";
import { enqueue } from "@/lib/db/engine/jobs";
import { startRounds } from "@/lib/db/findings/audit-rounds";
import { followDisputes } from "@/lib/db/findings/inbox";
import { type LockedFinding, lockFindings, saveStatuses } from "@/lib/db/findings/statuses";
import type { Project } from "@/lib/db/projects/projects";
import { countedVotesOn } from "@/lib/db/votes/counted";
import { statusDeriver } from "./derive-status";

/** A burst of votes shares one job. */
const RECOMPUTE_DELAY_SECONDS = 15;

/** In the transaction that changed their votes: updates the findings at once. A job then weighs the reviewers anew. */
export async function updateLockedStatuses(project: Project, findings: LockedFinding[]): Promise<void> {
  const votes = groupBy(await countedVotesOn(findings.map(({ id }) => id)), (vote) => vote.findingId);
  const derive = await statusDeriver(project);
  const changes = findings.map((finding) => ({
    id: finding.id,
    voteVersion: finding.voteVersion + 1,
    ...derive(finding, votes.get(finding.id) ?? []),
  }));
  await startRounds(project, changes);
  await saveStatuses(changes);
  const disputed = [...findings, ...changes].filter(({ status }) => status === "disputed");
  await followDisputes(disputed.map(({ id }) => id));
  await enqueue("recompute", project.id, RECOMPUTE_DELAY_SECONDS);
}

export const updateStatuses = async (project: Project, ids: string[]): Promise<void> =>
  updateLockedStatuses(project, await lockFindings(ids));
