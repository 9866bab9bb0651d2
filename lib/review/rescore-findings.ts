import { groupBy } from "@/lib/collections";
import type { Project } from "@/lib/db/projects";
import { countedVotesOn, lockFindings, saveTallies, type TalliedFinding } from "@/lib/db/tallies";
import { relearnSoon } from "./relearn";
import { tallier } from "./tally";

/** In the transaction that changed their votes: updates the findings at once, and has a job refit the reviewers. */
export async function rescoreLocked(project: Project, findings: TalliedFinding[]): Promise<void> {
  const votes = groupBy(await countedVotesOn(findings.map(({ id }) => id)), (vote) => vote.findingId);
  const tally = await tallier(project);
  await saveTallies(
    findings.map((finding) => ({
      id: finding.id,
      voteVersion: finding.voteVersion + 1,
      ...tally(finding, votes.get(finding.id) ?? []),
    })),
  );
  await relearnSoon(project.id);
}

export const rescoreFindings = async (project: Project, ids: string[]): Promise<void> =>
  rescoreLocked(project, await lockFindings(ids));
