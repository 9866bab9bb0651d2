import { countOf } from "@/components/ui/format";
import { Page, Section } from "@/components/ui/page";
import { PUBLISHED_TABLES, REPRODUCE } from "@/lib/report/published-tables";
import type { Publication } from "@/lib/report/view-publication";
import { Answer } from "./answer";
import { formatDate, formatRange, formatShare } from "./format";
import { Method } from "./method";
import { PrintButton } from "./print-button";
import { ReportBody, SampleNotice } from "./report-body";

export const titleOf = ({ report }: Publication): string => `Report on ${report.project.slug}`;

/** For the preview of a shared link. */
export function summaryOf({ createdAt, report: { project, bugs, counts, verdicts } }: Publication): string {
  const findings = countOf(counts.findings, "finding");
  const answer = bugs.available
    ? `Of ${findings}, an estimated ${formatShare(bugs.share.estimate)} are real bugs (95% interval ${formatRange(bugs.share)}).`
    : `Of ${findings}, reviewers have confirmed ${countOf(verdicts.bug.count, "bug")} so far.`;
  return `${project.isSample ? "A made-up sample. " : ""}${answer} Published on ${formatDate(createdAt)}.`;
}

export function PublishedReport({ publication }: { publication: Publication }) {
  const { id, createdAt, report } = publication;
  return (
    <Page
      title={titleOf(publication)}
      lead={`Published on ${formatDate(createdAt)}, as copy ${id}. Later votes do not change it.`}
      actions={<PrintButton />}
    >
      {report.project.isSample && <SampleNotice />}
      <Answer report={report} slug={null} />
      <ReportBody report={report} slug={null} />
      <Method report={report} slug={null} />
      <Section
        title="Reproduce it"
        lead="Save these tables in one folder. They hold no dates, so they do not give the progress over time."
      >
        <dl className="grid gap-x-6 gap-y-2 sm:grid-cols-[6rem_1fr]">
          {Object.entries(PUBLISHED_TABLES).map(([name, contents]) => (
            <div key={name} className="col-span-full grid grid-cols-subgrid">
              <dt>
                <a href={`/published/${id}/${name}`} className="link">
                  {name}
                </a>
              </dt>
              <dd className="text-muted">{contents}</dd>
            </div>
          ))}
        </dl>
        <Command line={REPRODUCE.figures}>
          The totals with their intervals, agreement and calibration:
        </Command>
        <Command line={REPRODUCE.verdicts}>Each finding's likeliest verdict, and its confidence:</Command>
      </Section>
    </Page>
  );
}

function Command({ line, children }: { line: string; children: string }) {
  return (
    <div>
      <p>{children}</p>
      <pre className="mt-1 rounded-md bg-sunken px-3 py-2 text-xs/5 whitespace-pre-wrap select-all">{`vetboard ${line}`}</pre>
    </div>
  );
}
