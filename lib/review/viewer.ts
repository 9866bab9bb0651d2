import type { Access } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/db/findings/filters";
import { makeVotesFinal } from "@/lib/db/votes/votes";
import { hasRole } from "@/lib/finding/role";

export const blindViewer = ({ project, reviewer, role }: Access): Viewer => ({
  project,
  reviewerId: reviewer?.id ?? null,
  seesAll: false,
  isExpert: hasRole(role, "expert"),
  isModel: reviewer?.isModel,
});

/**
 * Call it before showing the results of one finding, or anything that follows from a project's. The caller's votes
 * there become final, and only then do queries stop withholding their results.
 */
export async function beforeShowingResults({ project, reviewer }: Access, findingId?: string): Promise<void> {
  if (reviewer) await makeVotesFinal(reviewer.id, project.id, findingId);
}
