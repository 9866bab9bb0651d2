import { load, loadOrProblem, type PageProps, queryOf } from "@/app/_support/load";
import { loadProject } from "@/app/_support/project";
import { BranchSection } from "@/components/runs/branch-section";
import { RunList } from "@/components/runs/run-list";
import { BadAddress } from "@/components/ui/bad-address";
import { countOf } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { runsPath } from "@/components/ui/paths";
import { listBranches, listRuns } from "@/lib/ingest/runs/list-runs";
import { saveDefaultBranch } from "./actions";

export const metadata = { title: "Runs" };

export default async function RunsPage(props: PageProps<"project">) {
  const { project: slug } = await props.params;
  const { removed = "", ...query } = await queryOf(props);
  const [project, { data: page, problem }, repositories] = await Promise.all([
    loadProject(slug),
    loadOrProblem((caller) => listRuns(caller, slug, query)),
    load((caller) => listBranches(caller, slug)),
  ]);
  const isMaintainer = project.role === "maintainer";
  return (
    <Page title="Runs" lead="What each analysis changed, next to the one before it on its branch.">
      {/^\d+$/.test(removed) && <Notice>{`Removed ${countOf(Number(removed), "finding")}.`}</Notice>}
      <BranchSection
        slug={slug}
        repositories={repositories}
        action={isMaintainer ? saveDefaultBranch : null}
      />
      {page ? (
        <RunList slug={slug} page={page} query={query} isMaintainer={isMaintainer} />
      ) : (
        <BadAddress problem={problem} path={runsPath(slug)} />
      )}
    </Page>
  );
}
