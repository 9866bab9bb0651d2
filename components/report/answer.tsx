import type { ReactNode } from "react";
import { countOf, formatCount } from "@/components/ui/format";
import { ProgressBar } from "@/components/ui/progress-bar";
import { USUAL_WORDING } from "@/lib/finding/wording";
import type { StoredEstimate } from "@/lib/report/stored-report";
import { AnswerNotes, isExact } from "./answer-notes";
import { IntervalBar } from "./charts/interval-bar";
import { Count, type ReportProps } from "./count";
import { formatRange, formatShare } from "./format";
import { needsText } from "./not-yet";
import { BigNumber, Topic } from "./parts";
import { isOnlyARange } from "./precision-cell";

const HEADLINE = "text-2xl font-semibold tracking-tight text-balance sm:text-3xl";

/** How many findings are real bugs. `children` are the controls of the audit. */
export function Answer({ report, slug, children }: ReportProps & { children?: ReactNode }) {
  const { bugs, buggyLoops, counts, scope, audit, lists, standingRules } = report;
  return (
    <section aria-label="The answer" className="card flex break-inside-avoid flex-col gap-4 p-4 sm:p-6">
      {bugs.available && buggyLoops.available ? (
        <>
          <Headline report={report} estimate={bugs} />
          <div className="grid gap-x-10 gap-y-4 sm:grid-cols-2">
            <Estimate
              title="Per finding"
              estimate={bugs}
              form={formOf(report, bugs)}
              total={<Count figure={lists?.findings ?? counts.findings} slug={slug} noun="finding" />}
            />
            <Estimate
              title={`Per distinct ${scope.unit}`}
              estimate={buggyLoops}
              form={formOf(report, buggyLoops)}
              total={<Count figure={lists?.loops ?? counts.loops} slug={slug} noun={scope.unit} />}
            />
          </div>
        </>
      ) : (
        <NoEstimate report={report} slug={slug} />
      )}
      {counts.findings > 0 && (
        <div className="flex flex-wrap items-end justify-between gap-x-8 gap-y-3 border-t pt-4">
          <div className="flex min-w-0 flex-1 basis-80 flex-col gap-2">
            <p>
              {"Experts have answered "}
              <Count figure={audit.answered} slug={slug} />
              {" of "}
              <Count figure={audit.drawn} slug={slug} noun="finding" />
              {" drawn at random"}
              {audit.answered.count > 0 && (
                <>
                  {", and found "}
                  <Count figure={audit.bugs} slug={slug} noun="bug" />
                </>
              )}
              {"."}
              {scope.fixed && scope.fixed.count > 0 && (
                <>
                  {" Estimates also count "}
                  <Count figure={scope.fixed} slug={slug} noun="fixed finding" />.
                </>
              )}
              {standingRules && standingRules.covered.count > 0 && (
                <>
                  {" Standing rules cover "}
                  <Count figure={standingRules.covered} slug={slug} noun="finding" />
                  {", and leave none out of the estimates."}
                </>
              )}
            </p>
            <ProgressBar label="Audit" done={audit.answered.count} total={audit.drawn.count} />
          </div>
          {children}
        </div>
      )}
      <AnswerNotes report={report} />
    </section>
  );
}

type Form = "exact" | "range" | "estimate";

const formOf = (report: ReportProps["report"], estimate: StoredEstimate): Form =>
  isExact(report, estimate) ? "exact" : isOnlyARange(estimate, report.counts.findings) ? "range" : "estimate";

function Headline({ report, estimate }: Pick<ReportProps, "report"> & { estimate: StoredEstimate }) {
  const { name } = (report.wording ?? USUAL_WORDING).bug;
  const { estimate: likely, low, high } = estimate.count;
  const form = formOf(report, estimate);
  const isOne = form !== "range" && likely === 1;
  const what = name === USUAL_WORDING.bug.name ? (isOne ? "a real bug" : "real bugs") : `“${name}”`;
  return (
    <h2 className={HEADLINE}>
      {{ exact: "", range: "Between ", estimate: "About " }[form]}
      <span className="text-bug">
        {form === "range" ? `${formatCount(low)} and ${formatCount(high)}` : formatCount(likely)}
      </span>
      {` of ${countOf(report.counts.findings, "finding")} ${isOne ? "is" : "are"} ${what}`}
    </h2>
  );
}

type EstimateProps = { title: string; estimate: StoredEstimate; form: Form; total: ReactNode };

function Estimate({ title, estimate: { share, count }, form, total }: EstimateProps) {
  const [low, high] = [formatCount(count.low), formatCount(count.high)];
  return (
    <Topic title={title}>
      <BigNumber value={form === "range" ? formatRange(share) : formatShare(share.estimate)}>
        {{ exact: "exactly", range: "95% interval", estimate: `95% interval ${formatRange(share)}` }[form]}
      </BigNumber>
      <IntervalBar interval={share} colour="fill-bug" hasAxis hasDot={form !== "range"} />
      <p>
        {form === "range" ? `${low} to ${high} of ` : `${formatCount(count.estimate)} of `}
        {total}
        {form === "estimate" && low !== high && `, likely between ${low} and ${high}`}
      </p>
    </Topic>
  );
}

function NoEstimate({ report: { bugs, counts, scope, verdicts }, slug }: ReportProps) {
  if (counts.findings === 0) return <h2 className={HEADLINE}>No findings are in scope yet</h2>;
  return (
    <div className="flex flex-col gap-2">
      <h2 className={HEADLINE}>It is too early to say how many are real bugs</h2>
      <p className="max-w-2xl text-muted">
        {"Of "}
        <Count figure={scope.findings} slug={slug} noun="finding" />
        {" in scope, reviewers have confirmed "}
        <Count figure={verdicts.bug} slug={slug} noun="bug" />
        {" so far. Easy findings settle first, so the total is estimated from a random audit by experts."}
        {!bugs.available && (
          <strong className="font-medium text-ink">{` That needs ${needsText(bugs)}.`}</strong>
        )}
      </p>
    </div>
  );
}
