import { countOf, formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { addSourceCounts, emptySummary, type ImportSummary } from "@/lib/ingest/summary";

const MOST_FAILURES_SHOWN = 20;
const COUNTS = ["created", "updated", "unchanged", "skipped"] as const;

const notesOf = ({ notes = [], coverage, noLongerReported }: ImportSummary): string[] => [
  ...(coverage
    ? [
        `Coverage: ${formatCount(coverage.covered)} of ${countOf(coverage.statements, "statement")} in ${countOf(coverage.files, "file")}.`,
      ]
    : []),
  ...(noLongerReported ? [`No longer reported: ${countOf(noLongerReported, "finding")}.`] : []),
  ...notes,
];

/** Logs that are dropped together have the same source. */
function describeSource(summaries: ImportSummary[]): string | null {
  const together = emptySummary();
  for (const { source } of summaries) if (source) addSourceCounts(together, source);
  if (!together.source) return null;
  const { files, new: fresh, tooLarge } = together.source;
  const leftOut = tooLarge > 0 ? ` Left out for their size: ${formatCount(tooLarge)}.` : "";
  return `${countOf(files, "source file")} stored, ${formatCount(fresh)} new.${leftOut}`;
}

export function ImportOutcome({ slug, summaries }: { slug: string; summaries: ImportSummary[] }) {
  const total = (name: (typeof COUNTS)[number]) => summaries.reduce((sum, summary) => sum + summary[name], 0);
  const failures = summaries.flatMap(({ failed }) => failed.map(({ item, reason }) => `${item}: ${reason}`));
  const distinct = [...new Set(failures)];
  const counts = COUNTS.map((name) => `${formatCount(total(name))} ${name}`);
  const source = describeSource(summaries);
  return (
    <div className="flex flex-col items-start gap-2">
      <p>{[...counts, `${formatCount(failures.length)} failed`].join(", ")}</p>
      {source && <p>{source}</p>}
      {[...new Set(summaries.flatMap(notesOf))].map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      {failures.length > 0 && (
        <Notice kind="error">
          <ul>
            {distinct.slice(0, MOST_FAILURES_SHOWN).map((failure) => (
              <li key={failure}>{failure}</li>
            ))}
          </ul>
          {distinct.length > MOST_FAILURES_SHOWN && <p>“vetboard import” lists the rest.</p>}
        </Notice>
      )}
      {total("created") + total("updated") + total("unchanged") > 0 && (
        <Link href={`/p/${slug}/review`} className="button button-primary">
          Review them
        </Link>
      )}
    </div>
  );
}
