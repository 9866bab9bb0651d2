import { loadOrProblem, type PageProps, queryOf } from "@/app/_support/load";
import { removeRunFindings } from "@/app/p/[project]/runs/actions";
import { RemovalForm } from "@/components/runs/removal-form";
import { BadAddress } from "@/components/ui/bad-address";
import { Page } from "@/components/ui/page";
import { runsPath } from "@/components/ui/paths";
import { previewRemoval } from "@/lib/ingest/runs/remove-created";

export const metadata = { title: "Remove a run's findings" };

export default async function RemoveFindingsPage(props: PageProps<"project">) {
  const { project: slug } = await props.params;
  const query = await queryOf(props);
  const { data: preview, problem } = await loadOrProblem((caller) => previewRemoval(caller, slug, query));
  return (
    <Page
      title="Remove a run's findings"
      lead="For an import that was a mistake, such as another project's log."
    >
      {preview ? (
        <RemovalForm slug={slug} preview={preview} action={removeRunFindings} />
      ) : (
        <BadAddress problem={problem} path={runsPath(slug)} />
      )}
    </Page>
  );
}
