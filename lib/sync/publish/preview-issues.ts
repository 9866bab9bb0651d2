import { type Caller, requireAccess } from "@/lib/accounts/access";
import { hasIssue } from "@/lib/finding/issue";
import { serverGithub } from "@/lib/github/client";
import { issueUrl, repositoryUrl } from "@/lib/github/links";
import { validate } from "@/lib/validate";
import { chosenFindings, draftIssues, obstacleTo, requireWritableTracker } from "./draft-issues";

/** The exact text that `fileIssues` would send for the findings in `ids`. It writes nothing. */
export async function previewIssues(caller: Caller, slug: string, input: unknown) {
  const { project } = await requireAccess(caller, slug, "maintainer");
  const { ids } = validate(chosenFindings, input);
  const tracker = requireWritableTracker(project);
  const { repository, drafts, key } = await draftIssues(serverGithub(), project, tracker, ids);
  return {
    key,
    ids,
    tracker: { name: tracker.name, url: repositoryUrl(tracker.name), isPublic: !repository.isPrivate },
    issues: drafts.flatMap((draft) => (obstacleTo(draft) ? [] : { id: draft.finding.id, ...draft.text })),
    /** Those that have their issue, as all do once the form has been sent. */
    filed: drafts.flatMap(({ finding, text: { title } }) =>
      hasIssue(finding) ? { id: finding.id, title, number: finding.number, url: issueUrl(finding) } : [],
    ),
    skipped: drafts.flatMap((draft) => {
      const reason = !hasIssue(draft.finding) && obstacleTo(draft);
      return reason ? { id: draft.finding.id, title: draft.text.title, reason } : [];
    }),
  };
}
export type IssuesPreview = Awaited<ReturnType<typeof previewIssues>>;
