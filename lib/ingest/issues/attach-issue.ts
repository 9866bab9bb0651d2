import { transaction } from "@/lib/db/engine/client";
import { findFinding } from "@/lib/db/findings/findings";
import { lockImports } from "@/lib/db/findings/imports";
import { AppError } from "@/lib/errors";
import { hasIssue, type Issue } from "@/lib/finding/issue";
import { withLineFeeds } from "@/lib/finding/text";
import { newIssueColumns, textKeyOf } from "@/lib/ingest/columns";
import { giveIssue } from "./give-issue";
import { trustAuthor } from "./trust";

/**
 * Gives a finding the issue that Vetboard has just filed for it, and trusts the account that filed it. The caller
 * has checked access. Attaching the same issue again, or after a sweep has met it, changes nothing.
 */
export function attachIssue(
  findingId: string,
  { title, body, ...issue }: Issue & { tracker: string },
): Promise<void> {
  return transaction(async () => {
    const projectId = (await findFinding(findingId))?.projectId;
    if (projectId === undefined) throw new AppError("not_found", "There is no such finding.");
    await lockImports(projectId);
    // If a sweep came first and held the issue, this hands it to its finding.
    if (issue.author) await trustAuthor(projectId, issue.author);
    const finding = await findFinding(findingId);
    if (!finding || (finding.number === issue.number && finding.tracker === issue.tracker)) return;
    if (hasIssue(finding))
      throw new AppError(
        "conflict",
        `The finding already has the issue ${finding.tracker}#${finding.number}.`,
      );
    await giveIssue(finding, {
      ...newIssueColumns({ issue: { ...issue, author: issue.author?.toLowerCase() } }),
      textKey: textKeyOf({ text: { title, body: withLineFeeds(body) } }),
    });
  });
}
