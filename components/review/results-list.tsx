import { Badge } from "@/components/ui/badge";
import { countOf, formatTime } from "@/components/ui/format";
import { ReviewerName } from "@/components/ui/reviewer-name";
import { ConsensusLine, VerdictBadge } from "@/components/ui/verdict";
import { useWording } from "@/components/ui/wording";
import { STATUS_TEXT } from "@/lib/finding/status";
import { VERDICTS } from "@/lib/finding/verdict";
import type { FindingView, Results } from "@/lib/review/view-finding";
import { LineLink, type OnLine } from "./line-link";
import { OtherTools, Suggestions } from "./other-opinions";

/** The verdict with its explanation: who voted what, and how much each vote weighed. */
export function ResultsList({
  view: { slug, consensus, results },
  onLine,
}: {
  view: FindingView;
  onLine?: OnLine;
}) {
  const wording = useWording();
  if (!consensus || !results) return null;
  const { votes, ruling, reading, cannotTell, reactionCounts, verdictLabels, isCalibrated } = results;
  const isEstimate = consensus.confidence !== null && consensus.status !== "expert";
  return (
    <div className="flex flex-col gap-3">
      <div>
        <ConsensusLine consensus={consensus} />
        <p className="mt-1 text-xs text-muted">
          {STATUS_TEXT[consensus.status].meaning}
          {isEstimate &&
            !isCalibrated &&
            " Confidence is not calibrated yet: that needs 30 audited findings."}
          {cannotTell > 0 && ` ${countOf(cannotTell, "reviewer")} could not tell.`}
        </p>
      </div>
      {ruling && (
        <div className="card px-3 py-2 wrap-anywhere">
          <p>
            A maintainer ruled <VerdictBadge verdict={ruling.verdict} /> {ruling.reason}
          </p>
          {ruling.by && ruling.account && ruling.at && (
            <p className="mt-1 text-xs text-muted">
              By <ReviewerName name={ruling.by} account={ruling.account} />, {formatTime(new Date(ruling.at))}
            </p>
          )}
        </div>
      )}
      {votes.length > 0 && (
        <ul aria-label="Votes" className="card divide-y">
          {votes.map((vote) => (
            <VoteRow key={vote.reviewerId} vote={vote} onLine={onLine} />
          ))}
        </ul>
      )}
      {votes.some((vote) => vote.odds !== null) && (
        <p className="text-xs text-muted">
          A weight is how many times likelier the vote makes its verdict, going by that reviewer's record.
        </p>
      )}
      {reading && (
        <div className="rounded-lg bg-page px-3 py-2">
          <p className="flex flex-wrap items-center gap-2">
            <span className="font-medium">Vetboard's reading</span>
            {reading.suggestion === "unsure" ? (
              <Badge>Unsure</Badge>
            ) : (
              <VerdictBadge verdict={reading.suggestion} />
            )}
            <LineLink line={reading.line} onLine={onLine} />
          </p>
          <p className="mt-1 wrap-anywhere">{reading.reason}</p>
          <p className="mt-1 text-xs text-muted">An analysis of the code. It is never a vote.</p>
        </div>
      )}
      <Suggestions
        suggestions={results.suggestions}
        lineLink={(line) => <LineLink line={line} onLine={onLine} />}
      />
      <OtherTools slug={slug} otherTools={results.otherTools} />
      {reactionCounts && (
        <p className="text-xs text-muted">
          {`Reactions in the imported file, which names no voters, so they do not count: ${VERDICTS.map((verdict) => `${reactionCounts[verdict]} ${wording[verdict].name}`).join(", ")}.`}
        </p>
      )}
      {verdictLabels.length > 0 && (
        <p className="text-xs text-muted">{`Labels on the issue: ${verdictLabels.join(", ")}`}</p>
      )}
    </div>
  );
}

function VoteRow({ vote, onLine }: { vote: Results["votes"][number]; onLine: OnLine }) {
  return (
    <li className="px-3 py-2">
      <div className="flex flex-wrap items-center gap-x-2">
        <VerdictBadge verdict={vote.verdict} />
        <ReviewerName name={vote.name} account={vote.account} />
        {vote.tags.map((tag) => (
          <Badge key={tag}>{tag}</Badge>
        ))}
        <LineLink line={vote.line} onLine={onLine} />
        <span className="ml-auto text-xs text-muted tabular-nums">
          {vote.odds === null ? "expert" : `weight ×${vote.odds.toFixed(1)}`}
        </span>
      </div>
      {vote.reason && <p className="mt-1 whitespace-pre-wrap wrap-anywhere">{vote.reason}</p>}
    </li>
  );
}
