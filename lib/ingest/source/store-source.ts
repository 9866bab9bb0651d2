import { inBatches, inWeighedBatches } from "@/lib/collections";
import type { Project } from "@/lib/db/projects/projects";
import {
  analyzeSource,
  insertFiles,
  isStoredWhole,
  markNamed,
  markStoredWhole,
} from "@/lib/db/source/local-sources";
import { type Checkout, localCheckout } from "@/lib/db/source/source-files";
import { findLacking, findUnused, insertTexts } from "@/lib/db/source/source-texts";
import { AppError } from "@/lib/errors";
import { digest } from "@/lib/finding/candidate";
import { LIMITS } from "@/lib/finding/limits";
import type { Run } from "@/lib/finding/run";
import { type SourceFile, sourceFile } from "@/lib/finding/supplied-source";
import { storable } from "@/lib/finding/text";
import { addNote, addSourceCounts, type ImportSummary } from "@/lib/ingest/summary";

const TEXT_BATCH = { items: 500, weight: 2_000_000 };
const ROWS_A_BATCH = 2_000;
const READ_AT_ONCE = 20;
const BIG_SOURCE = 1_000;

export const uploadIsIncomplete = () =>
  new AppError("conflict", "The source was not sent whole, or its upload has lapsed. Send it again.");

/**
 * Stores the files that a run names with the rest of its code, under a digest of them all, which it returns. Null if
 * it names none: the source is then of other code, or no finding would use it.
 */
export async function storeSource(
  project: Project,
  run: Run,
  summary: ImportSummary,
): Promise<string | null> {
  const { source } = run;
  const named = new Set([...(run.files?.keys() ?? []), ...(run.named ?? [])].filter(isStorablePath));
  if (named.size === 0) return null;
  const digests = new Map<string, string>();
  let newFiles = 0;
  const store = async (files: Iterable<SourceFile>) => {
    for (const batch of inWeighedBatches(files, ({ text }) => text?.length ?? 0, TEXT_BATCH)) {
      const wanted = batch.filter(({ path }) => isStorablePath(path) && !digests.has(path));
      newFiles += await storeTexts(project.id, wanted);
      for (const file of wanted) digests.set(file.path, file.digest);
    }
  };
  await store(asFiles(run.files));
  await store(source?.codeFiles() ?? []);
  const notCode = [...named].filter((path) => !digests.has(path));
  for (const batch of inBatches(notCode, READ_AT_ONCE)) await store(asFiles(await source?.read(batch)));

  const files = [...digests].sort(([a], [b]) => (a < b ? -1 : 1));
  const checkout = localCheckout(project.id, digest(files));
  if (!(await isStoredWhole(checkout))) await storeFiles(checkout, files);
  await markNamed(checkout, [...named]);

  if (source) addSourceCounts(summary, { files: files.length, new: newFiles, tooLarge: source.tooLarge });
  if (project.isPublic && !project.sharesAllSource && files.length > named.size) {
    addNote(
      summary,
      `“${project.slug}” is public, so it shows only the files that results name. A maintainer can share all of its source in the settings, under “Stored source”.`,
    );
  }
  return checkout.commit;
}

const isStorablePath = (path: string): boolean => path.length <= LIMITS.pathLength && path === storable(path);

function* asFiles(texts: Map<string, string> = new Map()): Generator<SourceFile> {
  for (const [path, text] of texts) yield sourceFile(path, text);
}

/** Returns how many of the files are new to the project. */
async function storeTexts(projectId: number, files: SourceFile[]): Promise<number> {
  const unused = await findUnused(
    projectId,
    files.map((file) => file.digest),
  );
  const lacking = await findLacking(projectId, [...unused]);
  const texts = files
    .filter((file) => lacking.delete(file.digest))
    .map(({ digest, text }) => {
      if (text === undefined) throw uploadIsIncomplete();
      return { digest, text };
    });
  await insertTexts(projectId, texts);
  return files.filter((file) => unused.has(file.digest)).length;
}

async function storeFiles(checkout: Checkout, files: [path: string, digest: string][]): Promise<void> {
  const isBig = files.length >= BIG_SOURCE;
  // Each row's text is looked up, by a plan that may have been made for an empty table.
  if (isBig) await analyzeSource();
  for (const batch of inBatches(files, ROWS_A_BATCH)) await insertFiles(checkout, batch);
  if (isBig) await analyzeSource();
  await markStoredWhole(checkout);
}
