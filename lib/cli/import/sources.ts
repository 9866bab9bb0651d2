import { existsOnDisk, filesAt } from "@/lib/checkout/import-files";
import { AppError } from "@/lib/errors";
import { parseTrackerPath } from "@/lib/finding/issue";
import type { ImportFile } from "@/lib/formats/read-file";
import type { ImportSummary } from "@/lib/ingest/summary";

/** A mistyped path such as data/issues.jsonl is reported as a missing file, and not sent to GitHub. */
export function namesTracker(source: string): boolean {
  if (/^(?:https?:\/\/|(?:www\.)?github\.com\/)/i.test(source)) return true;
  const looksLikeFile =
    existsOnDisk(source) || /\.(?:jsonl?|ndjson|sarif|txt|md|csv|out|cov|log)$/i.test(source);
  return !looksLikeFile && parseTrackerPath(source) !== null;
}

const standardInput = (): ImportFile => ({ name: "standard input", size: null, chunks: process.stdin });

export const filesOf = (paths: string[]): ImportFile[] =>
  paths.flatMap((name) => (name === "-" ? standardInput() : filesAt(name)));

/** An expected failure of `work` goes into the summary, as that of `item`. */
export async function recordFailure<Result>(
  summary: ImportSummary,
  item: string,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    summary.failed.push({ item, reason: error.message });
  }
}
