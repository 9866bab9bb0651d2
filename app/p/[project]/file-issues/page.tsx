import { filtersOf } from "@/app/_support/filters";
import { loadOrProblem, type PageProps } from "@/app/_support/load";
import { ChooseFindings } from "@/components/file-issues/choose-findings";
import { IssuesPreviewSection } from "@/components/file-issues/issues-preview";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { listUnfiled } from "@/lib/sync/publish/list-unfiled";
import { previewIssues } from "@/lib/sync/publish/preview-issues";
import { fileChosenIssues } from "./actions";

export const metadata = { title: "File issues" };

export default async function FileIssuesPage(props: PageProps<"project">) {
  const { project } = await props.params;
  const { ids } = await props.searchParams;
  const { data: content, problem } = await loadOrProblem(async (caller) =>
    ids === undefined ? (
      <ChooseFindings unfiled={await listUnfiled(caller, project, await filtersOf(props))} />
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
