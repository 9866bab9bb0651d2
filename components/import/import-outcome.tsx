import { countOf, formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { countStored, type ImportSummary } from "@/lib/ingest/summary";

const MOST_FAILURES_SHOWN = 20;
const COUNTS = ["created", "updated", "unchanged", "skipped"] as const;

export const describeCounts = (summary: ImportSummary): string =>
  [
    ...COUNTS.map((name) => `${formatCount(summary[name])} ${name}`),
    `${formatCount(summary.failed.length)} failed`,
  ].join(", ");

function notesOf({ notes = [], coverage, noLongerReported = 0, fixed = 0 }: ImportSummary): string[] {
  return [
    coverage &&
      `Coverage: ${formatCount(coverage.covered)} of ${countOf(coverage.statements, "statement")} in ${countOf(coverage.files, "file")}.`,
    fixed > 0 && `Fixed: ${countOf(fixed, "finding")}.`,
    noLongerReported > fixed && `No longer reported: ${countOf(noLongerReported - fixed, "finding")}.`,
    ...notes,
  ].filter((note) => typeof note === "string");
}

function describeSource({ files, new: fresh, tooLarge }: NonNullable<ImportSummary["source"]>): string {
  const leftOut = tooLarge > 0 ? ` Left out for their size: ${formatCount(tooLarge)}.` : "";
  return `${countOf(files, "source file")} stored, ${formatCount(fresh)} new.${leftOut}`;
}

type Props = { slug: string; summary: ImportSummary; isWhole: boolean };

export function ImportOutcome({ slug, summary, isWhole }: Props) {
  const failures = [...new Set(summary.failed.map(({ item, reason }) => `${item}: ${reason}`))];
  return (
    <div className="flex flex-col items-start gap-2">
      <p>
        {!isWhole && "Last counted before it stopped: "}
        {describeCounts(summary)}
      </p>
      {summary.source && <p>{describeSource(summary.source)}</p>}
      {notesOf(summary).map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      {failures.length > 0 && (
        <Notice kind="error">
          <ul>
            {failures.slice(0, MOST_FAILURES_SHOWN).map((failure) => (
              <li key={failure}>{failure}</li>
            ))}
          </ul>
          {failures.length > MOST_FAILURES_SHOWN && <p>“vetboard import” lists the rest.</p>}
        </Notice>
      )}
      {countStored(summary) > 0 && (
        <Link href={`/p/${slug}/review`} className="button button-primary">
          Review them
        </Link>
      )}
    </div>
  );
}
