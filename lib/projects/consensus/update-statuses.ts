import { groupBy } from "@/lib/collections";
import { countedVotesOn, type LockedFinding, lockFindings, saveStatuses } from "@/lib/db/findings/statuses";
import type { Project } from "@/lib/db/projects/projects";
import { statusDeriver } from "./derive-status";
import { relearnSoon } from "./relearn";

/** In the transaction that changed their votes: updates the findings at once, and has a job refit the reviewers. */
export async function updateLockedStatuses(project: Project, findings: LockedFinding[]): Promise<void> {
  const votes = groupBy(await countedVotesOn(findings.map(({ id }) => id)), (vote) => vote.findingId);
  const derive = await statusDeriver(project);
  await saveStatuses(
    findings.map((finding) => ({
      id: finding.id,
      voteVersion: finding.voteVersion + 1,
      ...derive(finding, votes.get(finding.id) ?? []),
    })),
  );
  await relearnSoon(project.id);
}

export const updateStatuses = async (project: Project, ids: string[]): Promise<void> =>
  updateLockedStatuses(project, await lockFindings(ids));
