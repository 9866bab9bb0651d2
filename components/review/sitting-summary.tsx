import { CircleCheckBig, Coffee } from "lucide-react";
import type { ReactNode } from "react";
import { ScrollRegion } from "@/components/code/scroll-region";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { findingsPath } from "@/components/ui/paths";
import { useKeys } from "@/components/ui/use-keys";
import { VerdictBadge } from "@/components/ui/verdict";
import { isSettledStatus } from "@/lib/finding/status";
import { VERDICTS } from "@/lib/finding/verdict";
import { awaitsResults, isVote, type Step } from "./sitting";

type Props = {
  slug: string;
  steps: Step[];
  isFinished: boolean;
  /** The queue offers what is out of scope too. */
  isWide: boolean;
  onContinue: () => void;
  onBringBack: () => void;
  /** The filters that narrow the queue. */
  children: ReactNode;
};

export function SittingSummary({
  slug,
  steps,
  isFinished,
  isWide,
  onContinue,
  onBringBack,
  children,
}: Props) {
  useKeys({ q: onContinue });
  const verdicts = steps.flatMap(({ choice, isStale }) =>
    isVote(choice) && !isStale ? [choice.verdict] : [],
  );
  const skipped = steps.filter(({ choice }) => !isVote(choice)).length;
  const settled = steps.filter(
    ({ after }) => after?.consensus && isSettledStatus(after.consensus.status),
  ).length;
  const knowsResults = steps.every((step) => step.isSaved && !awaitsResults(step));
  return (
    <ScrollRegion label="This sitting">
      <EmptyState
        icon={isFinished ? CircleCheckBig : Coffee}
        title={isFinished ? "Nothing is waiting for your vote" : "Thank you for reviewing"}
        isPage
      >
        {steps.length > 0 && (
          <>
            <p>
              {`This sitting: ${countOf(verdicts.length, "vote")}, ${skipped} skipped.`}
              {knowsResults && ` Now settled: ${countOf(settled, "finding")} of those you voted on.`}
            </p>
            <ul className="flex flex-wrap justify-center gap-2">
              {VERDICTS.map((verdict) => (
                <li key={verdict} className="card flex flex-col items-center gap-1 px-3 py-2">
                  <span className="text-2xl font-semibold tabular-nums">
                    {verdicts.filter((cast) => cast === verdict).length}
                  </span>
                  <VerdictBadge verdict={verdict} />
                </li>
              ))}
            </ul>
          </>
        )}
        {isFinished && (
          <p>
            The queue leaves out what is settled or under a standing rule, and what you skipped.
            {!isWide && (
              <>
                {" It also leaves out what is "}
                <Link href={findingsPath(slug, { inScope: false })} className="link">
                  outside the project's scope
                </Link>
                .
              </>
            )}
          </p>
        )}
        <div className="flex flex-wrap justify-center gap-1 empty:hidden">{children}</div>
        <div className="flex flex-wrap justify-center gap-2">
          {isFinished ? (
            <button type="button" className="button" onClick={onBringBack}>
              Bring back what I skipped
            </button>
          ) : (
            <button type="button" className="button button-primary" onClick={onContinue}>
              Go on reviewing
            </button>
          )}
          <Link href={`/p/${slug}/leaderboard`} className="button">
            See the leaderboard
          </Link>
        </div>
      </EmptyState>
    </ScrollRegion>
  );
}
