import { EyeOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { ConsensusLine } from "@/components/ui/verdict";
import { messageOf } from "@/lib/errors";
import type { FindingView } from "@/lib/review/view-finding";
import { fetchResults, reveal, standingVote } from "./finding-api";

type Props = { view: FindingView; onChange: (view: FindingView) => void; children: ReactNode };

/** Stands in for the results or the thread, and offers to show both. `children` says why they are hidden. */
export function Withheld({ view, onChange, children }: Props) {
  const [problem, setProblem] = useState<string | null>(null);
  const hasVoted = standingVote(view) !== null;

  async function show() {
    try {
      if (!hasVoted) await reveal(view);
      onChange(await fetchResults(view));
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  const { role, consensus } = view;
  return (
    <>
      {problem && <Notice kind="error">{problem}</Notice>}
      {hasVoted ? (
        <EmptyState icon={EyeOff} title="Your vote is in">
          <p>Until you have seen the results, changing it costs no points.</p>
          <button type="button" className="button" onClick={show}>
            Show the results now
          </button>
        </EmptyState>
      ) : (
        <EmptyState icon={EyeOff} title={consensus ? "This finding is settled" : "Hidden until you vote"}>
          {consensus && <ConsensusLine consensus={consensus} />}
          <p>{children}</p>
          {role && (
            <>
              <button type="button" className="button" onClick={show}>
                Show them anyway
              </button>
              <p className="text-xs">
                That is recorded. Your vote here then still counts, but earns no points.
              </p>
            </>
          )}
        </EmptyState>
      )}
    </>
  );
}
