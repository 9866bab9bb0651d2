import type { Caller } from "@/lib/accounts/access";
import { sourceFolder } from "@/lib/checkout/source-folder";
import { tell } from "@/lib/cli/output";
import { type ReportProgress, withProgress } from "@/lib/cli/progress";
import type { ImportFile } from "@/lib/formats/read-file";
import { checkGate } from "@/lib/ingest/check-gate";
import { importFiles } from "@/lib/ingest/import-files";
import { describeWaiting } from "@/lib/ingest/issues/waiting-findings";
import { countStored, emptySummary } from "@/lib/ingest/summary";
import { DEFAULT_PROJECT } from "@/lib/ingest/target-project";
import { importTracker } from "@/lib/sync/import-tracker";
import { readGate } from "./gate";
import type { ImportOptions, ImportResult } from "./options";
import { filesOf, namesTracker, recordFailure } from "./sources";

/** Into the database that this process opens. */
export async function importHere(
  owner: Caller,
  sources: string[],
  options: ImportOptions,
): Promise<ImportResult> {
  const summary = emptySummary();
  const confirmsPublic = options.public ?? false;
  const slugs = new Set<string>();

  for (const source of sources.filter(namesTracker)) {
    await recordFailure(summary, source, async () => {
      const request = { source, slug: options.project, confirmsPublic };
      const run = (onProgress: ReportProgress) => importTracker(owner, request, { summary, onProgress });
      slugs.add(await withProgress(source, run));
    });
  }

  const paths = sources.filter((source) => !namesTracker(source));
  const [slug = options.project?.trim() ?? DEFAULT_PROJECT] = slugs;
  const runIds: number[] = [];
  if (paths.length > 0) {
    await recordFailure(summary, paths.join(", "), async () => {
      const files = filesOf(paths);
      const { repository, commit, branch, partial: isPartial } = options;
      const source = options.source === undefined ? undefined : sourceFolder(options.source);
      const onRun = (runId: number) => runIds.push(runId);
      await withProgress(
        "Importing",
        (report) =>
          importFiles(
            owner,
            { slug, confirmsPublic, repository, commit, branch, isPartial, source, onRun },
            reportingBytes(files, report),
            summary,
          ),
        // A log's results are stored only once all of it has been read.
        () => ` read, ${countStored(summary)} stored`,
      );
      if (countStored(summary) > 0) slugs.add(slug);
    });
  }

  for (const slug of slugs) for (const note of await describeWaiting(owner, slug)) tell(note);
  return {
    summary,
    gate: await readGate(options, summary, runIds, (query) => checkGate(owner, slug, runIds, query)),
  };
}

function reportingBytes(files: ImportFile[], report: ReportProgress): ImportFile[] {
  const total = files.reduce((sum, file) => sum + (file.size ?? 0), 0);
  let done = 0;
  async function* counted(chunks: ImportFile["chunks"]) {
    for await (const chunk of chunks) {
      yield chunk;
      done += chunk.length;
      if (total > 0) report(done, total);
    }
  }
  return files.map((file) => ({ ...file, chunks: counted(file.chunks) }));
}
