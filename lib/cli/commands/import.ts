import type { Command } from "commander";
import type { Caller } from "@/lib/accounts/access";
import { existsOnDisk, filesAt } from "@/lib/checkout/import-files";
import { sourceFolder } from "@/lib/checkout/source-folder";
import { asOwner } from "@/lib/cli/as-owner";
import { tell } from "@/lib/cli/output";
import { printSummary } from "@/lib/cli/print-summary";
import { type ReportProgress, withProgress } from "@/lib/cli/progress";
import { AppError } from "@/lib/errors";
import { parseTrackerPath } from "@/lib/finding/issue";
import type { ImportFile } from "@/lib/formats/read-file";
import { importFiles } from "@/lib/ingest/import-files";
import { describeWaiting } from "@/lib/ingest/issues/waiting-findings";
import { emptySummary, type ImportSummary } from "@/lib/ingest/summary";
import { DEFAULT_PROJECT } from "@/lib/ingest/target-project";
import { keepHeapLean } from "@/lib/lean-heap";
import { importTracker } from "@/lib/sync/import-tracker";

type Options = {
  project?: string;
  public?: boolean;
  json?: boolean;
  source?: string;
  repository?: string;
  commit?: string;
};

export function addImport(program: Command): void {
  program
    .command("import")
    .description("import findings; the format is recognized from the content")
    .argument("<source...>", "a file, a folder, - for standard input, OWNER/REPO or a GitHub URL")
    .option(
      "--project <name>",
      `made if needed (default: named after the tracker, else "${DEFAULT_PROJECT}")`,
    )
    .option("--public", "confirm that anyone may read this code; a new project is then public")
    .option("--source <dir>", "the code that a SARIF log is about; it is stored, but for what git ignores")
    .option("--repository <owner/repo>", "the repository that a SARIF log or a coverage profile is about")
    .option("--commit <sha>", "the commit that was analyzed or tested")
    .option("--json", "print the counts as JSON")
    .action((sources: string[], options: Options) =>
      asOwner((owner) => importSources(owner, sources, options)),
    );
}

async function importSources(owner: Caller, sources: string[], options: Options): Promise<void> {
  keepHeapLean();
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
  if (paths.length > 0) {
    const [slug = options.project ?? DEFAULT_PROJECT] = slugs;
    await recordFailure(summary, paths.join(", "), async () => {
      const files = paths.flatMap((name) => (name === "-" ? standardInput() : filesAt(name)));
      const { repository, commit } = options;
      const source = options.source === undefined ? undefined : sourceFolder(options.source);
      await withProgress("Importing", (report) =>
        importFiles(
          owner,
          { slug, confirmsPublic, repository, commit, source },
          reportingBytes(files, report),
          summary,
        ),
      );
      if (summary.created + summary.updated + summary.unchanged > 0) slugs.add(slug);
    });
  }

  for (const slug of slugs) for (const note of await describeWaiting(owner, slug)) tell(note);
  printSummary(summary, options);
}

/** A mistyped path such as data/issues.jsonl is reported as a missing file, and not sent to GitHub. */
function namesTracker(source: string): boolean {
  if (/^(?:https?:\/\/|(?:www\.)?github\.com\/)/i.test(source)) return true;
  const looksLikeFile =
    existsOnDisk(source) || /\.(?:jsonl?|ndjson|sarif|txt|md|csv|out|cov|log)$/i.test(source);
  return !looksLikeFile && parseTrackerPath(source) !== null;
}

const standardInput = (): ImportFile => ({ name: "standard input", size: null, chunks: process.stdin });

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

async function recordFailure(summary: ImportSummary, item: string, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    summary.failed.push({ item, reason: error.message });
  }
}
