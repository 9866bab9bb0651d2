import { Notice } from "@/components/ui/notice";
import { Breakdowns } from "./breakdowns";
import { BugHistory } from "./bug-history";
import type { ReportProps } from "./count";
import { Judges } from "./judges";
import { Progress } from "./progress";
import { Reliability } from "./reliability";
import { Tags } from "./tags";

/** What follows the answer, in the live report and in a published copy alike. */
export function ReportBody(props: ReportProps) {
  const { counts, scope } = props.report;
  if (counts.findings === 0) return <BugHistory {...props} />;
  return (
    <>
      <Breakdowns {...props} />
      {scope.findings.count > 0 && <Progress {...props} />}
      <BugHistory {...props} />
      <Tags {...props} />
      <Judges {...props} />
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
