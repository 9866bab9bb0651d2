import type { FormAction } from "@/components/ui/action-form";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Page, Section } from "@/components/ui/page";
import { WordingProvider } from "@/components/ui/wording";
import { commandsFor, PUBLISHED_TABLES } from "@/lib/report/published-tables";
import type { Publication } from "@/lib/report/view-publication";
import { Answer } from "./answer";
import { Citing, Sources } from "./citing";
import { formatDate, formatRange, formatShare } from "./format";
import { Method } from "./method";
import { Quoted } from "./parts";
import { isOnlyARange } from "./precision-cell";
import { PrintButton } from "./print-button";
import { Withdrawal } from "./publishing";
import { ReportBody, SampleNotice } from "./report-body";

/** For the preview of a shared link. */
export function summaryOf({ createdAt, report: { project, bugs, counts, verdicts } }: Publication): string {
  const findings = countOf(counts.findings, "finding");
  const answer = !bugs.available
    ? `Of ${findings}, reviewers have confirmed ${countOf(verdicts.bug.count, "bug")} so far.`
    : isOnlyARange(bugs, counts.findings)
      ? `Of ${findings}, ${formatRange(bugs.share)} are real bugs.`
      : `Of ${findings}, an estimated ${formatShare(bugs.share.estimate)} are real bugs (95% interval ${formatRange(bugs.share)}).`;
  return `${project.isSample ? "A made-up sample. " : ""}${answer} Published on ${formatDate(createdAt)}.`;
}

export function PublishedReport({
  publication,
  withdraw,
}: {
  publication: Publication;
  withdraw: FormAction;
}) {
  const { id, createdAt, title, report, maintained } = publication;
  const authors = report.about?.authors.length ? ` by ${report.about.authors.join("; ")}` : "";
  return (
    <WordingProvider wording={report.wording}>
      <Page
        title={title}
        lead={`Published${authors} on ${formatDate(createdAt)}, as copy ${id}. Later votes do not change it.`}
        actions={<PrintButton />}
      >
        {maintained && (
          <div className="card flex flex-wrap items-center justify-between gap-2 px-4 py-2 print:hidden">
            <p className="wrap-anywhere">
              {"Anyone can read this copy of "}
              <Link href={`/p/${maintained}/report`} className="link">{`the report on ${maintained}`}</Link>.
            </p>
            <Withdrawal action={withdraw} hidden={{ project: maintained, id, leaves: "true" }} />
          </div>
        )}
        {report.project.isSample && <SampleNotice />}
        <Answer report={report} slug={null} />
        <ReportBody report={report} slug={null} />
        <Sources publication={publication} />
        <Method report={report} slug={null} />
        <Citing publication={publication} />
        <Reproducing publication={publication} />
      </Page>
    </WordingProvider>
  );
}

function Reproducing({ publication: { id, tables } }: { publication: Publication }) {
  const { figures, verdicts } = commandsFor(tables);
  return (
    <Section
      title="Reproduce it"
      lead="Save these tables in one folder. They hold no dates, so they do not give the progress over time."
    >
      <dl className="grid gap-x-6 gap-y-2 sm:grid-cols-[7rem_1fr]">
        {tables.map((name) => (
          <div key={name} className="col-span-full grid grid-cols-subgrid">
            <dt>
              <a href={`/published/${id}/${name}`} className="link">
                {name}
              </a>
            </dt>
            <dd className="text-muted">{PUBLISHED_TABLES[name]}</dd>
          </div>
        ))}
      </dl>
      <Quoted text={`vetboard ${figures}`}>
        The totals with their intervals, agreement and calibration:
      </Quoted>
      {tables.includes("rounds.csv") && (
        <p className="text-muted">For one rule, tool or repository, keep only its rows in findings.csv.</p>
      )}
      <Quoted text={`vetboard ${verdicts}`}>Each finding's likeliest verdict, and its confidence:</Quoted>
    </Section>
  );
}
