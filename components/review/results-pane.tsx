import { type FormEvent, useState } from "react";
import { ScrollRegion } from "@/components/code/scroll-region";
import { SelectField, TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { useWording } from "@/components/ui/wording";
import { messageOf } from "@/lib/errors";
import { VERDICTS } from "@/lib/finding/verdict";
import type { FindingView } from "@/lib/review/view-finding";
import { fetchResults, saveRuling } from "./finding-api";
import { ResultsList } from "./results-list";
import { Withheld } from "./withheld";

type Props = { view: FindingView; onChange: (view: FindingView) => void; onLine: (line: number) => void };

export function ResultsPane({ view, onChange, onLine }: Props) {
  const [problem, setProblem] = useState<string | null>(null);
  const wording = useWording();
  const rulings = {
    "": "No ruling",
    ...Object.fromEntries(VERDICTS.map((verdict) => [verdict, wording[verdict].name])),
  };
  const { role, results, consensus } = view;

  async function rule(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const verdict = VERDICTS.find((candidate) => candidate === form.get("verdict")) ?? null;
    try {
      await saveRuling(view, { verdict, reason: String(form.get("reason")) });
      onChange(await fetchResults(view));
      setProblem(null);
    } catch (error) {
      setProblem(messageOf(error));
      // The ruling that got in the way comes into view, and the next save may then replace it.
      const now = await fetchResults(view).catch(() => null);
      if (now?.revision === view.revision) onChange(now);
    }
  }

  return (
    <ScrollRegion label="Results">
      <div className="flex flex-1 flex-col gap-4 p-3">
        <ResultsList view={view} onLine={onLine} />
        {!results && (
          <Withheld view={view} onChange={onChange}>
            Other people's votes and Vetboard's reading would sway yours.
          </Withheld>
        )}
        {results && role === "maintainer" && !view.isArchived && (
          <details open={consensus?.status === "disputed" || problem !== null}>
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
            {problem && (
              <div className="mt-2">
                <Notice kind="error">{problem}</Notice>
              </div>
            )}
          </details>
        )}
      </div>
    </ScrollRegion>
  );
}
