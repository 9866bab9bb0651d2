import type { ImportSummary } from "@/lib/ingest/summary";
import { EXIT_FAILED, print, tell } from "./output";

export function printSummary(
  { notes = [], ...summary }: ImportSummary,
  { json = false }: { json?: boolean },
): void {
  for (const note of notes) tell(note);
  for (const { item, reason } of summary.failed) tell(`${item}: ${reason}`);
  print(json ? JSON.stringify(summary) : inWords(summary));
  if (summary.failed.length > 0) process.exitCode = EXIT_FAILED;
}

function inWords(summary: ImportSummary): string {
  const { created, updated, unchanged, skipped, failed, noLongerReported, fixed, coverage, source } = summary;
  return [
    `${created} created, ${updated} updated, ${unchanged} unchanged, ${skipped} skipped, ${failed.length} failed`,
    noLongerReported && `${noLongerReported} no longer reported${fixed ? ` (${fixed} fixed)` : ""}`,
    coverage &&
      `${coverage.covered} of ${coverage.statements} statements covered in ${coverage.files} file(s)`,
    source && `${source.files} source file(s) stored (${source.new} new)`,
    source?.tooLarge && `${source.tooLarge} left out for their size`,
  ]
    .filter(Boolean)
    .join(", ");
}
