import { filtersOf } from "@/app/_support/filters";
import { loadOrProblem, type PageProps } from "@/app/_support/load";
import { withPreview } from "@/app/_support/preview";
import { loadProject } from "@/app/_support/project";
import { FindingsBrowser } from "@/components/findings/findings-browser";
import { UntiedNotice } from "@/components/import/untied-notice";
import { aboutProject, FirstSweep, StartReviewing } from "@/components/projects/project-card";
import { BadAddress } from "@/components/ui/bad-address";
import { Page } from "@/components/ui/page";
import { browseFindings } from "@/lib/review/list-findings";

export async function generateMetadata({ params }: PageProps<"project">) {
  const project = await loadProject((await params).project);
  return withPreview({ title: `Findings in ${project.slug}`, description: aboutProject(project) });
}

export default async function FindingsPage(props: PageProps<"project">) {
  const { project: slug } = await props.params;
  const { imported, ...query } = await filtersOf(props);
  const [project, { data: page, problem }] = await Promise.all([
    loadProject(slug),
    loadOrProblem((caller) => browseFindings(caller, slug, query)),
  ]);
  return (
    <Page
      title={slug}
      lead={aboutProject(project)}
      actions={<StartReviewing project={project} />}
      width="wide"
    >
      <FirstSweep project={project} />
      {imported === "issue" && !project.tracker && <UntiedNotice />}
      {page ? (
        <FindingsBrowser project={project} page={page} given={query} />
      ) : (
        <BadAddress problem={problem} path={`/p/${slug}`} />
      )}
    </Page>
  );
}
