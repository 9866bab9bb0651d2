import { countOf, formatCount } from "@/components/ui/format";
import type { StoredEstimate, StoredFigures } from "@/lib/report/stored-report";
import { formatShare } from "./format";

/** A copy from before there was `isExact` claimed it of any interval that rounded to one number. */
export const isExact = ({ counts }: StoredFigures, estimate: StoredEstimate): boolean =>
  estimate.isExact ?? counts.audited === counts.findings;

/** What stands behind the estimate, and what would improve it. */
export function AnswerNotes({ report }: { report: StoredFigures }) {
  const { bugs, audit, counts } = report;
  if (bugs.available && isExact(report, bugs)) return null;
  const unused = audit.answered.count - counts.audited;
  const notes = [
    ...(bugs.available ? [worthOfPredictions(report, bugs), ...doubts(report, bugs), nextAudits(bugs)] : []),
    unused > 0 &&
      `The estimate leaves out ${countOf(unused, "answer")} given out of turn, until the findings drawn before are answered.`,
  ].filter((note) => typeof note === "string");
  if (notes.length === 0) return null;
  return (
    <ul className="flex list-disc flex-col gap-1 pl-4 text-muted">
      {notes.map((note) => (
        <li key={note} className="wrap-anywhere">
          {note}
        </li>
      ))}
    </ul>
  );
}

function worthOfPredictions({ predictor }: StoredFigures, { answersSaved }: StoredEstimate) {
  if (answersSaved === undefined) return false;
  const whose = predictor?.isUsed ? `The suggestions of ${predictor.model}` : "The crowd's votes";
  const worth =
    answersSaved > 0
      ? `${whose} were worth ${countOf(answersSaved, "more answer")} from experts.`
      : `${whose} have saved experts no answers so far.`;
  const when =
    answersSaved > 0 || predictor?.isUsed ? "" : " A draw uses those cast before its first answer.";
  const unusedModel =
    predictor && !predictor.isUsed
      ? ` ${predictor.model} is not used as the predictor yet: it has ${countOf(predictor.lacking, "finding")} to go.`
      : "";
  return worth + when + unusedModel;
}

function doubts(
  { audit, counts, verdicts, bugHistory }: StoredFigures,
  { gaps, uncovered, count }: StoredEstimate,
) {
  if (gaps === undefined || uncovered === undefined)
    return [
      audit.passedOver > 0 &&
        `Experts passed over or dispute ${formatCount(audit.passedOver)}, which may bias the estimate.`,
    ];
  const confirmed = verdicts.bug.count + (bugHistory?.fixed.count ?? 0);
  const share = formatShare(gaps / (gaps + counts.audited));
  return [
    gaps > 0 &&
      `Experts passed over or dispute ${formatCount(gaps)}, or ${share} of the sample. Hard findings may differ from the rest, so the interval allows for all or none of them being bugs, and is about that much wider.`,
    uncovered > 0 &&
      `No answered draw stands for ${countOf(uncovered, "finding")} yet, such as those that came later. The interval allows for all or none of them being bugs.`,
    confirmed > count.estimate &&
      `With the crowd's verdicts, ${countOf(confirmed, "bug")} ${confirmed === 1 ? "is" : "are"} settled, which is more than the estimate. The crowd can be wrong, so only an expert's answer counts as certain.`,
  ];
}

const nextAudits = ({ moreAudits, share }: StoredEstimate) =>
  moreAudits > 0
    ? `About ${countOf(moreAudits, "more audit")} would narrow the interval to ±5 points.`
    : share.high - share.low <= 0.1 + 1e-9 && "The interval is within ±5 points.";
