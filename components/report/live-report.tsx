import type { FormAction } from "@/components/ui/action-form";
import { formatTime } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Page } from "@/components/ui/page";
import type { ProjectReport } from "@/lib/report/view-report";
import { Answer } from "./answer";
import { AuditButton, AuditSection } from "./audit-section";
import { ConfirmedBugs } from "./confirmed-bugs";
import { Exports } from "./exports";
import { Method } from "./method";
import { NeedsExpert } from "./needs-expert";
import { PrintButton } from "./print-button";
import { Publishing } from "./publishing";
import { ReportBody, SampleNotice } from "./report-body";

type Props = {
  report: ProjectReport;
  actions: Record<"drawMore" | "savePredictor" | "publish" | "withdraw", FormAction>;
};

export function LiveReport({ report, actions }: Props) {
  const { slug, isSample, isArchived } = report.project;
  return (
    <Page
      title={`Report on ${slug}`}
      lead={`As of ${formatTime(report.computedAt)}`}
      actions={
        <>
          <Link href={`/p/${slug}/report/compare`} className="button">
            Compare tools or runs
          </Link>
          <PrintButton />
        </>
      }
    >
      {isSample && <SampleNotice />}
      <Answer report={report} slug={slug}>
        {!isArchived && <AuditButton report={report} />}
      </Answer>
      <fieldset disabled={isArchived} className="contents">
        <AuditSection report={report} {...actions} />
      </fieldset>
      <ReportBody report={report} slug={slug} />
      <div className="grid items-start gap-5 md:grid-cols-2">
        <NeedsExpert report={report} />
        <ConfirmedBugs {...report.confirmedBugs} fixed={report.bugHistory.fixed.count} slug={slug} />
      </div>
      <Method report={report} slug={slug} />
      <div className="flex flex-col gap-5 print:hidden">
        <Exports slug={slug} hasModels={report.models.length > 0} />
        <fieldset disabled={isArchived} className="contents">
          <Publishing report={report} {...actions} />
        </fieldset>
      </div>
    </Page>
  );
}
