import { loadOrProblem, type PageProps, queryOf } from "@/app/_support/load";
import { ChooseFindings } from "@/components/file-issues/choose-findings";
import { IssuesPreviewSection } from "@/components/file-issues/issues-preview";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { browseFindings } from "@/lib/review/list-findings";
import { MOST_ISSUES_AT_ONCE } from "@/lib/sync/publish/draft-issues";
import { previewIssues } from "@/lib/sync/publish/preview-issues";
import { fileChosenIssues } from "./actions";

export const metadata = { title: "File issues" };

export default async function FileIssuesPage(props: PageProps<"project">) {
  const { project } = await props.params;
  const { ids } = await props.searchParams;
  // Sorted as newest, findings with no issue come first.
  const query = { ...(await queryOf(props)), results: "all", sort: "newest", limit: MOST_ISSUES_AT_ONCE };
  const { data: content, problem } = await loadOrProblem(async (caller) =>
    ids === undefined ? (
      <ChooseFindings items={(await browseFindings(caller, project, query)).items} />
    ) : (
      <IssuesPreviewSection
        project={project}
        preview={await previewIssues(caller, project, { ids })}
        action={fileChosenIssues}
      />
    ),
  );
  return (
    <Page
      title="File findings as issues"
      lead="On the project's tracker, people can then also vote with reactions."
    >
      {content ?? <Notice kind="caution">{problem}</Notice>}
    </Page>
  );
}
