import { type FindingChanges, updateFinding } from "@/lib/db/findings/findings";
import type { KnownFinding } from "@/lib/db/findings/imports";
import { deleteMirror } from "@/lib/db/trackers/mirrors";
import { forgetReactions } from "@/lib/db/trackers/pushes";
import { issueKey } from "@/lib/finding/candidate";

type Target = Pick<KnownFinding, "id" | "number" | "sourceKey">;
type IssueFacts = FindingChanges & { tracker: string | null; number: number | null; textKey: string };

/** Joins a finding to the issue that Vetboard wrote for it. That may take the place of one that is gone. */
export async function giveIssue({ id, number, sourceKey }: Target, issue: IssueFacts): Promise<void> {
  await updateFinding(id, { ...issue, fromPage: false });
  if (number === null) return;
  await deleteMirror(id);
  await forgetReactions(id);
  if (sourceKey.startsWith("issue:") && issue.number !== null)
    await updateFinding(id, { sourceKey: issueKey(issue.tracker, issue.number, null) });
}
