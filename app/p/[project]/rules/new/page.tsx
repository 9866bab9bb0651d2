import { filtersOf } from "@/app/_support/filters";
import { loadOrProblem, type PageProps } from "@/app/_support/load";
import { makeStandingRule } from "@/app/p/[project]/rules/actions";
import { ActiveFilters } from "@/components/findings/active-filters";
import { RuleForm } from "@/components/rules/rule-form";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { findingsPath, newRulePath } from "@/components/ui/paths";
import { queryString } from "@/lib/fields";
import { previewRule } from "@/lib/projects/standing-rules/make-rule";

export const metadata = { title: "Decide many at once" };

export default async function NewRulePage(props: PageProps<"project">) {
  const { project: slug } = await props.params;
  const filters = await filtersOf(props);
  const { data: preview, problem } = await loadOrProblem((caller) =>
    previewRule(caller, slug, { filter: queryString(filters) }),
  );
  const isSelection = filters.id !== undefined;
  return (
    <Page
      title="Decide many at once"
      lead="This makes a standing rule, which you can undo. It is a policy and not a review: it changes no estimate, and an expert's vote or a ruling outranks it."
    >
      <div className="flex flex-wrap items-center gap-2">
        {isSelection ? (
          <ActiveFilters filters={{ ...filters, branch: undefined }} />
        ) : (
          <ActiveFilters filters={filters} pathWith={(changed) => newRulePath(slug, changed)} />
        )}
        <Link href={findingsPath(slug, filters)} className="link">
          See the findings
        </Link>
      </div>
      {preview ? (
        <RuleForm slug={slug} preview={preview} action={makeStandingRule} />
      ) : (
        <Notice kind="error">{`${problem} Change the filters, or tick findings in the list.`}</Notice>
      )}
    </Page>
  );
}
