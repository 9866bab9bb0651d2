import { countOf, formatCount } from "@/components/ui/format";
import type { StoredEstimate, StoredFigures } from "@/lib/report/stored-report";

/** A copy from before there was `isExact` claimed it of any interval that rounded to one number. */
export const isExact = ({ counts }: StoredFigures, estimate: StoredEstimate): boolean =>
  estimate.isExact ?? counts.audited === counts.findings;

/** What stands behind the estimate, and what would improve it. */
export function AnswerNotes({ report }: { report: StoredFigures }) {
  const { bugs, audit, counts } = report;
  if (bugs.available && isExact(report, bugs)) return null;
  const unused = audit.answered.count - counts.audited;
  const notes = [
    ...(bugs.available
      ? [
          worthOfPredictions(report, bugs),
          ...doubts(report, bugs),
          nextAudits(bugs),
          crowdSaysMore(report, bugs),
        ]
      : []),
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

function doubts({ audit }: StoredFigures, { gaps, gapsCost = 0, uncovered }: StoredEstimate) {
  if (gaps === undefined || uncovered === undefined)
    return [
      audit.passedOver > 0 &&
        `Experts passed over or dispute ${formatCount(audit.passedOver)}, which may bias the estimate.`,
    ];
  const cost = Math.round(100 * gapsCost);
  return [
    gaps > 0 &&
      `The sample has ${countOf(gaps, "finding")} with no answer: passed over, disputed, or on code that has changed since. The interval allows for all or none of them being bugs, which costs about ${countOf(cost, "point")}. The single figure takes them to be like the rest, which hard findings often are not.`,
    uncovered > 0 &&
      `No answered draw stands for ${countOf(uncovered, "finding")} yet: those that came later, or that wait in an earlier round. The interval allows for all or none of them being bugs.`,
  ];
}

const nextAudits = ({ moreAudits, share, gaps, uncovered }: StoredEstimate) =>
  moreAudits > 0
    ? `${gaps || uncovered ? "Once those are answered, about" : "About"} ${countOf(moreAudits, "more audit")} would narrow the interval to ±5 points.`
    : share.high - share.low <= 0.1 + 1e-9 && "The interval is within ±5 points.";

function crowdSaysMore({ verdicts, bugHistory }: StoredFigures, { count, isExact }: StoredEstimate) {
  // A copy with no rounds went by the audit alone, whatever else experts had answered.
  if (isExact === undefined) return false;
  const settled = verdicts.bug.count + (bugHistory?.fixed.count ?? 0);
  return (
    settled > count.estimate &&
    `With the crowd's verdicts, ${countOf(settled, "bug is", "bugs are")} settled, which is more than the estimate. The crowd can be wrong, so only an expert's answer counts as certain.`
  );
}
