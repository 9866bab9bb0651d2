import { countOf } from "@/components/ui/format";
import type { BugEstimate } from "@/lib/consensus/bug-estimate";
import type { Statistic } from "@/lib/consensus/statistic";
import type { StoredEstimate } from "@/lib/report/stored-report";
import { ShareCell } from "./charts/interval-bar";
import { formatRange, formatShare } from "./format";

/** Where the audit has not reached this much, a single number would be a guess about the rest. */
const MOST_UNCOVERED = 0.2;

export const isOnlyARange = ({ uncovered = 0 }: StoredEstimate, findings: number): boolean =>
  uncovered > MOST_UNCOVERED * findings;

export function PrecisionCell({
  precision,
  findings,
}: {
  precision: Statistic<BugEstimate>;
  findings: number;
}) {
  if (!precision.available)
    return <Noted note={`needs ${countOf(precision.count, "more answer")}`} text="No estimate" isMuted />;
  const { share, isExact, audited, uncovered } = precision;
  if (isExact) return <Noted note="all answered" text={`${formatShare(share.estimate)} exactly`} />;
  if (isOnlyARange(precision, findings))
    return <Noted note={`${countOf(uncovered, "finding")} not audited`} text={formatRange(share)} />;
  return (
    <>
      <ShareCell interval={share} colour="fill-bug" />
      <span className="block text-xs text-muted">{`from ${countOf(audited, "answer")}`}</span>
    </>
  );
}

function Noted({ text, note, isMuted }: { text: string; note: string; isMuted?: boolean }) {
  return (
    <>
      <span className={isMuted ? "text-muted" : undefined}>{text}</span>
      <span className="block text-xs text-muted">{note}</span>
    </>
  );
}
