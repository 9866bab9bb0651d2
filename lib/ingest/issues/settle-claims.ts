import { findByKeys } from "@/lib/db/findings/imports";
import { getProject } from "@/lib/db/projects/projects";
import { hasIssue } from "@/lib/finding/issue";
import { newIssueColumns } from "@/lib/ingest/columns";
import { giveIssue } from "./give-issue";
import { type Incoming, numberOf } from "./incoming";
import { admissionOf } from "./trust";

/** Gives each issue that Vetboard wrote to the finding that it was written for. Returns the other issues. */
export async function settleClaims(projectId: number, issues: Incoming[]): Promise<Incoming[]> {
  const claimed = await findByKeys(
    projectId,
    issues.flatMap((item) => item.candidate.claims ?? []),
  );
  if (claimed.size === 0) return issues;
  // Only settled trust counts: a guess from this very batch could name whoever copied the text.
  const { trustedAuthors } = await getProject(projectId);
  const others: Incoming[] = [];
  for (const item of issues) {
    const target = claimed.get(item.candidate.claims ?? "");
    const admission = admissionOf(item.candidate, trustedAuthors);
    if (target && admission === "held") {
      others.push({ ...item, admission, claims: target.sourceKey });
    } else if (target && !hasIssue(target)) {
      await giveIssue(target, { ...newIssueColumns(item.candidate), textKey: item.textKey });
      claimed.set(target.sourceKey, { ...target, number: numberOf(item), issueState: "open" });
    } else {
      others.push(item);
    }
  }
  return others;
}
