import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { transaction } from "@/lib/db/engine/client";
import { endPeriod, firstInPeriod, withLease } from "@/lib/db/engine/leases";
import { findFinding } from "@/lib/db/findings/findings";
import { getProject, type TrackerRow } from "@/lib/db/projects/projects";
import { markIssuesSeen } from "@/lib/db/trackers/trackers";
import { AppError } from "@/lib/errors";
import { hasIssue } from "@/lib/finding/issue";
import { type Github, serverGithub } from "@/lib/github/client";
import { failedWith, GithubError } from "@/lib/github/failure";
import { createIssue } from "@/lib/github/issues";
import { issueUrl } from "@/lib/github/links";
import { fetchViewer } from "@/lib/github/users";
import { attachIssue } from "@/lib/ingest/issues/attach-issue";
import { accept, trustAuthor } from "@/lib/ingest/issues/trust";
import { validate } from "@/lib/validate";
import { catchUp } from "./catch-up";
import { chosenFindings, type Draft, draftIssues, obstacleTo, requireWritableTracker } from "./draft-issues";

/** A request that got no answer may still be carried out, but not after this long. */
const DOUBT_SECONDS = 120;

const filing = chosenFindings.extend({
  key: z.string(),
  confirmPublic: z.union([z.boolean(), z.stringbool()]).default(false),
});

type FiledIssues = {
  filed: { id: string; number: number; url: string | null }[];
  skipped: { id: string; reason: string }[];
  /** Why the other findings were not filed. Sending the same input again goes on with them. */
  problem: string | null;
};

type Destination = { github: Github; tracker: TrackerRow; repositoryId: string; author: string };

/** Files the issues of a preview, given its `ids` and `key`. A public tracker also needs `confirmPublic`. */
export async function fileIssues(caller: Caller, slug: string, input: unknown): Promise<FiledIssues> {
  const { project, reviewer } = await requireAccess(caller, slug, "maintainer");
  const { ids, key, confirmPublic } = validate(filing, input);
  const tracker = requireWritableTracker(project);
  return withLease(`publish:${project.id}`, async (signal) => {
    const github = serverGithub(signal);
    const { repository, drafts, key: currentKey } = await draftIssues(github, project, tracker, ids);
    if (key !== currentKey)
      throw new AppError("conflict", "The issues are no longer those in the preview. Reload it.");
    if (!repository.isPrivate && !confirmPublic)
      throw new AppError(
        "invalid_input",
        `${tracker.name} is public. Tick the box to confirm that anyone may read this code.`,
      );

    // Trusted before anything is filed, so that a sweep can join an issue that this call never hears of.
    const author = (await fetchViewer(github)).login.toLowerCase();
    await trustAuthor(project.id, author, reviewer.id);
    await catchUp(github, tracker, author);
    return fileEach({ github, tracker, repositoryId: repository.id, author }, drafts);
  });
}

async function fileEach(destination: Destination, drafts: Draft[]): Promise<FiledIssues> {
  const { name, projectId } = destination.tracker;
  const result: FiledIssues = { filed: [], skipped: [], problem: null };
  try {
    for (const draft of drafts) {
      const { id } = draft.finding;
      requireWritableTracker(await getProject(projectId));
      const reason = obstacleTo({ ...draft, finding: (await findFinding(id)) ?? draft.finding });
      if (reason) {
        result.skipped.push({ id, reason });
      } else {
        const number = await fileOnce(destination, draft);
        result.filed.push({ id, number, url: issueUrl({ tracker: name, number }) });
      }
    }
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    result.problem = error.message;
  }
  return result;
}

async function fileOnce({ github, tracker, repositoryId, author }: Destination, { finding, text }: Draft) {
  const doubt = `filing:${finding.id}`;
  const inDoubt = new GithubError(
    "no-answer",
    `GitHub did not say whether “${text.title}” was filed. Try again in two minutes: it will not be filed twice.`,
  );
  if (!(await firstInPeriod(doubt, DOUBT_SECONDS))) throw inDoubt;
  let number: number;
  try {
    number = await createIssue(github, repositoryId, text);
  } catch (error) {
    if (!failedWith(error, "no-answer")) {
      if (error instanceof GithubError) await endPeriod(doubt);
      throw error;
    }
    await catchUp(github, tracker, author);
    const found = await findFinding(finding.id);
    if (!found?.number || !hasIssue(found)) throw inDoubt;
    await endPeriod(doubt);
    return found.number;
  }
  await markIssuesSeen(tracker.projectId, [number]);
  await transaction(async () => {
    // A sweep may have met the issue first, and held it back.
    await accept(tracker.projectId, { author });
    await attachIssue(finding.id, { tracker: tracker.name, number, author, state: "open", ...text });
    await endPeriod(doubt);
  });
  return number;
}
