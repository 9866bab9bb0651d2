import { requireStillOpen } from "@/lib/accounts/access";
import { logChanges } from "@/lib/accounts/log-changes";
import { transaction } from "@/lib/db/engine/client";
import { acceptHeld, holdOtherAuthors, mostProlificAuthor } from "@/lib/db/findings/admissions";
import { updateFinding } from "@/lib/db/findings/findings";
import { deleteFinding, findAcceptedClaims, findByKeys, lockImports } from "@/lib/db/findings/imports";
import { getProject, updateProject } from "@/lib/db/projects/projects";
import type { Candidate } from "@/lib/finding/candidate";
import { hasIssue } from "@/lib/finding/issue";
import { giveIssue } from "./give-issue";

/** With no author named, the maintainer who imports the file vouches for it. */
export function admissionOf({ alert, issue }: Pick<Candidate, "alert" | "issue">, trustedAuthors: string[]) {
  if (!alert) return "unrecognized" as const;
  return !issue?.author || trustedAuthors.includes(issue.author) ? ("accepted" as const) : ("held" as const);
}

/** A guess from one batch, so that a long first import shows findings while it runs. */
export function likelyAuthors(candidates: Candidate[]): string[] {
  const counts = new Map<string, number>();
  for (const { alert, issue } of candidates) {
    if (alert && issue?.author) counts.set(issue.author, (counts.get(issue.author) ?? 0) + 1);
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, 1)
    .map(([author]) => author);
}

/** When the first import has finished, the author of most findings is known, and the guess is put right. */
export function settleTrust(projectId: number): Promise<void> {
  return transaction(async () => {
    await lockImports(projectId);
    await requireStillOpen(projectId);
    if ((await getProject(projectId)).trustedAuthors.length > 0) return;
    const author = await mostProlificAuthor(projectId);
    if (author === null) return;
    await updateProject(projectId, { trustedAuthors: [author] });
    await logChanges({ projectId, actorId: null }, {}, { trustedAuthors: [author] });
    await holdOtherAuthors(projectId, author);
    await accept(projectId, { author });
  });
}

/** Accepts the author's findings, now and later. */
export function trustAuthor(projectId: number, login: string, actorId: number | null = null): Promise<void> {
  const author = login.toLowerCase();
  return transaction(async () => {
    await lockImports(projectId);
    const { trustedAuthors } = await getProject(projectId);
    if (trustedAuthors.includes(author)) return;
    const changes = { trustedAuthors: [...trustedAuthors, author] };
    await updateProject(projectId, changes);
    await logChanges({ projectId, actorId }, { trustedAuthors }, changes);
    await accept(projectId, { author });
  });
}

/** An accepted issue that was written for a finding with no issue goes to that finding, and makes no second one. */
export function accept(projectId: number, which: { author: string } | { id: string }): Promise<void> {
  return transaction(async () => {
    await lockImports(projectId);
    await acceptHeld(projectId, which);
    for (const issue of await findAcceptedClaims(projectId)) {
      const [target] = (await findByKeys(projectId, [issue.claims ?? ""])).values();
      if (target && !hasIssue(target)) {
        const { tracker, number, author, issueState, issueUpdatedAt, labels, verdictLabels, textKey } = issue;
        const facts = { tracker, number, author, issueState, issueUpdatedAt, labels, verdictLabels };
        await deleteFinding(issue.id);
        await giveIssue(target, { ...facts, textKey });
      } else {
        // Only the finding that it copies goes on following the tool's runs.
        await updateFinding(issue.id, { claims: null, series: null });
      }
    }
  });
}
