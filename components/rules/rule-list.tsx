import { Gavel } from "lucide-react";
import { ActiveFilters } from "@/components/findings/active-filters";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf, formatCount, formatTime } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { findingsPath } from "@/components/ui/paths";
import { ReviewerName } from "@/components/ui/reviewer-name";
import { VerdictBadge } from "@/components/ui/verdict";
import { EVERY_BRANCH, listFields } from "@/lib/finding/filters";
import type { RuleRecord } from "@/lib/projects/standing-rules/list-rules";

export function RuleList({ slug, rules, undo }: { slug: string; rules: RuleRecord[]; undo?: FormAction }) {
  if (rules.length === 0) {
    return (
      <EmptyState icon={Gavel} title="No standing rules">
        <p>
          Filter{" "}
          <Link href={findingsPath(slug)} className="link">
            the findings
          </Link>{" "}
          and choose Decide these, or tick some.
        </p>
      </EmptyState>
    );
  }
  return (
    <ul aria-label="Standing rules" className="card divide-y">
      {rules.map((rule) => (
        <li key={rule.id} className="flex flex-wrap items-start justify-between gap-x-6 gap-y-2 p-4">
          <Rule slug={slug} rule={rule} />
          {undo && (
            <details className="max-w-64">
              <summary className="button">
                Undo…<span className="sr-only">{` rule ${rule.id}`}</span>
              </summary>
              <div className="mt-2">
                <ActionForm action={undo} hidden={{ project: slug, id: rule.id }} submit="Undo the rule">
                  <p className="text-xs text-muted">
                    {`It lets go of ${countOf(rule.count, "finding")}, and its reason is deleted.`}
                  </p>
                </ActionForm>
              </div>
            </details>
          )}
        </li>
      ))}
    </ul>
  );
}

function Rule({ slug, rule }: { slug: string; rule: RuleRecord }) {
  const { id, filter, verdict, reason, isOngoing, maker, createdAt, count, outranked } = rule;
  const filters = listFields(new URLSearchParams(filter));
  return (
    <div className="flex min-w-0 flex-1 basis-72 flex-col gap-1.5">
      <div className="flex flex-wrap items-center gap-1.5">
        <h2 className="font-semibold">{`Rule ${id}`}</h2>
        <VerdictBadge verdict={verdict} />
        <ActiveFilters
          filters={filters.branch === EVERY_BRANCH ? { ...filters, branch: undefined } : filters}
        />
      </div>
      {reason && <p className="whitespace-pre-line wrap-anywhere">{reason}</p>}
      <p className="text-muted">
        {"Covers "}
        <Link
          href={findingsPath(slug, { standingRule: id, branch: EVERY_BRANCH, results: "all" })}
          className="link"
        >
          {countOf(count, "finding")}
        </Link>
        {isOngoing ? ", and what matches in later runs." : ", and no later ones."}
        {outranked > 0 && ` Experts outrank it on ${formatCount(outranked)}.`}
      </p>
      <p className="text-xs text-muted">
        By <ReviewerName {...maker} />, {formatTime(new Date(createdAt))}
      </p>
    </div>
  );
}
