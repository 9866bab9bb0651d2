import { loadOrProblem, type PageProps, queryOf } from "@/app/_support/load";
import { ChangeList } from "@/components/settings/change-log";
import { BadAddress } from "@/components/ui/bad-address";
import { Page } from "@/components/ui/page";
import { viewChanges } from "@/lib/projects/view-changes";

export const metadata = { title: "Log of changes" };

export default async function ChangeLogPage(props: PageProps<"project">) {
  const { project } = await props.params;
  const query = await queryOf(props);
  const { data: log, problem } = await loadOrProblem((caller) => viewChanges(caller, project, query));
  return (
    <Page title="Log of changes" lead="Members, settings, imports, rulings and standing rules.">
      {log ? <ChangeList log={log} /> : <BadAddress problem={problem} path={`/p/${project}/settings/log`} />}
    </Page>
  );
}
