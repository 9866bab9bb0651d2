import { load, loadOrProblem, type PageProps, queryOf } from "@/app/_support/load";
import { drawMore } from "@/app/p/[project]/report/actions";
import { ComparisonForm, ComparisonParts } from "@/components/report/comparison";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { compareReporters, listReporters } from "@/lib/report/compare-reporters";

export const metadata = { title: "Compare" };

export default async function ComparePage(props: PageProps<"project">) {
  const { project: slug } = await props.params;
  const reporters = await load((caller) => listReporters(caller, slug));
  const [first, second] =
    reporters.tools.length > 1 ? reporters.tools : reporters.runs.slice(0, 2).toReversed();
  const { a = first?.reporter, b = second?.reporter } = await queryOf(props);
  const outcome = a && b ? await loadOrProblem((caller) => compareReporters(caller, slug, { a, b })) : null;
  return (
    <Page
      title="Compare tools or runs"
      lead="What each alone reports, what both report at the same place, and how much of each part is real."
    >
      {outcome ? (
        <ComparisonForm key={`${a} ${b}`} slug={slug} reporters={reporters} comparison={outcome.data} />
      ) : (
        <Notice>A comparison needs two tools, or two runs. Import another log first.</Notice>
      )}
      {outcome?.problem && <Notice kind="error">{outcome.problem}</Notice>}
      {outcome?.data && <ComparisonParts slug={slug} comparison={outcome.data} drawMore={drawMore} />}
    </Page>
  );
}
