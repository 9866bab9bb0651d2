import { countOf, formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { inPageWords } from "@/lib/ingest/advice";
import { countStored, type ImportSummary } from "@/lib/ingest/summary";
import type { UploadStatus } from "@/lib/ingest/uploads/upload-status";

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
    ...notes.map(inPageWords),
  ].filter((note) => typeof note === "string");
}

function describeSource({ files, new: fresh, tooLarge }: NonNullable<ImportSummary["source"]>): string {
  const leftOut = tooLarge > 0 ? ` Left out for their size: ${formatCount(tooLarge)}.` : "";
  return `${countOf(files, "source file")} stored, ${formatCount(fresh)} new.${leftOut}`;
}

function Waiting({ slug, held, unreadable }: { slug: string; held: number; unreadable: number }) {
  if (held + unreadable === 0) return null;
  return (
    <Notice kind="caution">
      {held > 0 && `${countOf(held, "issue is", "issues are")} held, because the author is not trusted yet. `}
      {unreadable > 0 && `${countOf(unreadable, "issue")} could not be read. `}
      Such issues wait in{" "}
      <Link href={`/p/${slug}/settings`} className="underline">
        the project's settings
      </Link>
      , and are not up for review.
    </Notice>
  );
}

const FailureList = ({ failures }: { failures: string[] }) => (
  <ul>
    {failures.map((failure) => (
      <li key={failure}>{failure}</li>
    ))}
  </ul>
);

export function ImportOutcome({
  status: { project: slug, state, summary, waiting },
}: {
  status: UploadStatus;
}) {
  const failures = [...new Set(summary.failed.map(({ item, reason }) => `${item}: ${reason}`))];
  return (
    <div className="flex flex-col items-start gap-2">
      <p>
        {state !== "done" && "Last counted before it stopped: "}
        {describeCounts(summary)}
      </p>
      {waiting && <Waiting slug={slug} {...waiting} />}
      {summary.source && <p>{describeSource(summary.source)}</p>}
      {notesOf(summary).map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      {failures.length > 0 && (
        <Notice kind="error">
          <FailureList failures={failures.slice(0, MOST_FAILURES_SHOWN)} />
          {failures.length > MOST_FAILURES_SHOWN && (
            <details>
              <summary>{formatCount(failures.length - MOST_FAILURES_SHOWN)} more</summary>
              <FailureList failures={failures.slice(MOST_FAILURES_SHOWN)} />
            </details>
          )}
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
