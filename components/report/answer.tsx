import type { ReactNode } from "react";
import { countOf, formatCount } from "@/components/ui/format";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { BugEstimate } from "@/lib/consensus/bug-estimate";
import { IntervalBar } from "./charts/interval-bar";
import { Count, type ReportProps } from "./count";
import { formatRange, formatShare } from "./format";
import { needsText } from "./not-yet";
import { BigNumber, Topic } from "./parts";

const HEADLINE = "text-2xl font-semibold tracking-tight text-balance sm:text-3xl";

/** How many findings are real bugs. `children` are the controls of the audit. */
export function Answer({ report, slug, children }: ReportProps & { children?: ReactNode }) {
  const { bugs, buggyLoops, counts, scope, audit, lists } = report;
  return (
    <section aria-label="The answer" className="card flex break-inside-avoid flex-col gap-4 p-4 sm:p-6">
      {bugs.available && buggyLoops.available ? (
        <>
          <h2 className={HEADLINE}>
            {isExact(bugs) ? "" : "About "}
            <span className="text-bug">{formatCount(bugs.count.estimate)}</span>
            {` of ${countOf(counts.findings, "finding")} ${bugs.count.estimate === 1 ? "is a real bug" : "are real bugs"}`}
          </h2>
          <div className="grid gap-x-10 gap-y-4 sm:grid-cols-2">
            <Estimate
              title="Per finding"
              estimate={bugs}
              total={<Count figure={scope.findings} slug={slug} noun="finding" />}
            />
            <Estimate
              title={`Per distinct ${scope.unit}`}
              estimate={buggyLoops}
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
              {". "}
              <AuditNotes report={report} />
            </p>
            <ProgressBar label="Audit" done={audit.answered.count} total={audit.drawn.count} />
          </div>
          {children}
        </div>
      )}
    </section>
  );
}

const isExact = ({ count }: BugEstimate) => count.low === count.high;

function Estimate({ title, estimate, total }: { title: string; estimate: BugEstimate; total: ReactNode }) {
  const { share, count } = estimate;
  return (
    <Topic title={title}>
      <BigNumber value={formatShare(share.estimate)}>
        {isExact(estimate) ? "exactly" : `95% interval ${formatRange(share)}`}
      </BigNumber>
      <IntervalBar interval={share} colour="fill-bug" hasAxis />
      <p>
        {`${formatCount(count.estimate)} of `}
        {total}
        {isExact(estimate) ? "" : `, likely between ${formatCount(count.low)} and ${formatCount(count.high)}`}
      </p>
    </Topic>
  );
}

function NoEstimate({ report: { bugs, scope, verdicts }, slug }: ReportProps) {
  if (scope.findings.count === 0) return <h2 className={HEADLINE}>No findings are in scope yet</h2>;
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

function AuditNotes({ report: { bugs, audit, counts } }: Pick<ReportProps, "report">) {
  const unused = audit.answered.count - counts.audited;
  return [
    bugs.available &&
      bugs.moreAudits > 0 &&
      `About ${countOf(bugs.moreAudits, "more audit")} would narrow the interval to ±5 points.`,
    bugs.available && bugs.moreAudits === 0 && !isExact(bugs) && "The interval is within ±5 points.",
    audit.passedOver > 0 &&
      `They passed over or dispute ${formatCount(audit.passedOver)}, which may bias the estimate.`,
    unused > 0 &&
      `The estimate leaves out ${countOf(unused, "answer")} given out of turn, until the findings drawn before are answered.`,
  ]
    .filter(Boolean)
    .join(" ");
}
