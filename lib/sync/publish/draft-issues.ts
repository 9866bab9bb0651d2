import { z } from "zod";
import { requireUnarchived } from "@/lib/accounts/access";
import { type FindingRow, findFinding } from "@/lib/db/findings/findings";
import type { ProjectWithTracker, TrackerRow } from "@/lib/db/projects/projects";
import { AppError } from "@/lib/errors";
import { digest } from "@/lib/finding/candidate";
import { hasIssue } from "@/lib/finding/issue";
import { wordingOf } from "@/lib/finding/project-wording";
import { writeOwnIssue } from "@/lib/formats/own-issue";
import type { Github } from "@/lib/github/client";
import { codeUrl } from "@/lib/github/links";
import { fetchRepository, findRepository } from "@/lib/github/repository";
import { fetchSource } from "@/lib/github/source";
import { confirmTracker, requireTracker } from "@/lib/sync/confirm-tracker";

/** Someone waits for the answer, and each issue takes GitHub over a second. */
export const MOST_ISSUES_AT_ONCE = 25;

/** A form sends one ticked box as a string, and several as a list. */
export const chosenFindings = z.object({
  ids: z.preprocess(
    (ids) => [...new Set([ids ?? []].flat())],
    z
      .array(z.string().regex(/^[\w.-]{1,100}$/, "That is not a finding's id."))
      .min(1, "Choose at least one finding.")
      .max(MOST_ISSUES_AT_ONCE, `Choose at most ${MOST_ISSUES_AT_ONCE} findings at a time.`),
  ),
});

export function requireWritableTracker(project: ProjectWithTracker): TrackerRow {
  requireUnarchived(project);
  const tracker = requireTracker(project);
  if (tracker.writes !== "on")
    throw new AppError(
      "conflict",
      `The site's owner must first turn on writes to ${tracker.name}, in the settings.`,
    );
  return tracker;
}

/** The issue that each chosen finding would become. `key` changes with anything that a preview shows. */
export async function draftIssues(
  github: Github,
  project: ProjectWithTracker,
  tracker: TrackerRow,
  ids: string[],
) {
  const findings: FindingRow[] = [];
  for (const id of ids) {
    const finding = await findFinding(id);
    if (finding?.projectId !== project.id || finding.admission !== "accepted")
      throw new AppError("not_found", `There is no finding ${id} in “${project.slug}”.`);
    findings.push(finding);
  }
  const repository = await fetchRepository(github, tracker.name);
  await confirmTracker(tracker, repository);
  const isFromTracker = await findingsFromTracker(github, tracker, findings);
  const drafts = findings.map((finding) => ({
    finding,
    isFromTracker: isFromTracker(finding),
    text: writeOwnIssue(finding, { codeUrl: codeUrl(finding), wording: wordingOf(project) }),
  }));
  // Whether a finding has its issue yet is left out, so that sending the same form again is harmless.
  const shown = drafts.map(({ isFromTracker, text }) => digest(isFromTracker, text));
  return { repository, drafts, key: digest(repository.isPrivate, shown.sort()) };
}
export type Draft = Awaited<ReturnType<typeof draftIssues>>["drafts"][number];

/** Why a finding gets no new issue. Null when it does. */
export function obstacleTo({ finding, isFromTracker }: Draft): string | null {
  if (hasIssue(finding)) return `It already has issue #${finding.number}.`;
  if (!finding.isReported) return "Its tool no longer reports it.";
  return isFromTracker ? "Its code is in the tracker's own repository, where Vetboard files nothing." : null;
}

/** Repositories are compared by id, since one can have several names. Code with no repository goes by its path. */
async function findingsFromTracker(github: Github, tracker: TrackerRow, findings: FindingRow[]) {
  const names = new Set<string>();
  for (const name of new Set(findings.flatMap(({ repository }) => repository ?? []))) {
    const found = await findRepository(github, name);
    if (found && BigInt(found.databaseId) === tracker.githubId) names.add(name);
  }
  const paths = findings.flatMap(({ repository, path }) => (repository === null && path ? path : []));
  const place = { repository: tracker.name, commit: "HEAD" };
  const texts = paths.length > 0 ? (await fetchSource(github, place, paths)).texts : [];
  return ({ repository, path }: FindingRow) =>
    repository === null ? typeof texts[paths.indexOf(path ?? "")] === "string" : names.has(repository);
}
