import { Notice } from "@/components/ui/notice";
import { Breakdowns } from "./breakdowns";
import { BugHistory } from "./bug-history";
import type { ReportProps } from "./count";
import { Progress } from "./progress";
import { Reliability } from "./reliability";

/** What follows the answer, in the live report and in a published copy alike. */
export function ReportBody(props: ReportProps) {
  if (props.report.counts.findings === 0) return <BugHistory {...props} />;
  return (
    <>
      <Progress {...props} />
      <BugHistory {...props} />
      <Breakdowns {...props} />
      <Reliability {...props} />
    </>
  );
}

export function SampleNotice() {
  return (
    <Notice kind="caution">
      This is the sample: its code is made up, and its reviewers and history are simulated.
    </Notice>
  );
}
