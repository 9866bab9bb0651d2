import { EyeOff } from "lucide-react";
import { type FormEvent, useState } from "react";
import { ScrollRegion } from "@/components/code/scroll-region";
import { EmptyState } from "@/components/ui/empty-state";
import { SelectField, TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { ConsensusLine } from "@/components/ui/verdict";
import { useWording } from "@/components/ui/wording";
import { messageOf } from "@/lib/errors";
import { VERDICTS } from "@/lib/finding/verdict";
import type { FindingView } from "@/lib/review/view-finding";
import { fetchResults, reveal, saveRuling, standingVote } from "./finding-api";
import { ResultsList } from "./results-list";

type Props = { view: FindingView; onChange: (view: FindingView) => void; onLine: (line: number) => void };

export function ResultsPane({ view, onChange, onLine }: Props) {
  const [problem, setProblem] = useState<string | null>(null);
  const wording = useWording();
  const rulings = {
    "": "No ruling",
    ...Object.fromEntries(VERDICTS.map((verdict) => [verdict, wording[verdict].name])),
  };
  const { role, results, consensus } = view;
  const hasVoted = standingVote(view) !== null;

  async function reloadAfter(change?: Promise<unknown>) {
    try {
      await change;
      onChange(await fetchResults(view));
      setProblem(null);
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  function rule(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const verdict = VERDICTS.find((candidate) => candidate === form.get("verdict")) ?? null;
    void reloadAfter(saveRuling(view, { verdict, reason: String(form.get("reason")) }));
  }

  return (
    <ScrollRegion label="Results">
      <div className="flex flex-1 flex-col gap-4 p-3">
        {problem && <Notice kind="error">{problem}</Notice>}
        <ResultsList view={view} onLine={onLine} />
        {!results && hasVoted && (
          <EmptyState icon={EyeOff} title="Your vote is in">
            <p>Until you have seen the results, changing it costs no points.</p>
            <button type="button" className="button" onClick={() => reloadAfter()}>
              Show the results now
            </button>
          </EmptyState>
        )}
        {!results && !hasVoted && (
          <EmptyState icon={EyeOff} title={consensus ? "This finding is settled" : "Hidden until you vote"}>
            {consensus && <ConsensusLine consensus={consensus} />}
            <p>Other people's votes and Vetboard's reading would sway yours.</p>
            {role && (
              <>
                <button type="button" className="button" onClick={() => reloadAfter(reveal(view))}>
                  Show them anyway
                </button>
                <p className="text-xs">
                  That is recorded. Your vote here then still counts, but earns no points.
                </p>
              </>
            )}
          </EmptyState>
        )}
        {results && role === "maintainer" && (
          <details open={consensus?.status === "disputed"}>
            <summary className="text-xs text-muted">Rule as a maintainer, which outranks every vote</summary>
            <form onSubmit={rule} className="mt-2 flex flex-wrap items-end gap-2">
              <SelectField
                label="Ruling"
                name="verdict"
                options={rulings}
                defaultValue={results.ruling?.verdict ?? ""}
              />
              <TextField
                label="Why"
                name="reason"
                maxLength={2000}
                defaultValue={results.ruling?.reason ?? ""}
              />
              <button type="submit" className="button">
                Save the ruling
              </button>
            </form>
          </details>
        )}
      </div>
    </ScrollRegion>
  );
}
