import { withQuery } from "@/components/ui/paths";
import { messageOf } from "@/lib/errors";
import { emptySummary, type ImportSummary } from "@/lib/ingest/summary";
import type { Chosen } from "./chosen-files";
import { type ReportProgress, upload } from "./upload";

export type Target = { slug: string; options: Record<string, string>; report: ReportProgress };

const loadSourceCode = () => import("./source/send-source");

export const failureOf = (item: string, error: unknown): ImportSummary => ({
  ...emptySummary(),
  failed: [{ item, reason: messageOf(error) }],
});

/** The loose files, and the logs in the folders that are not also among those. */
export async function filesToImport({ files, folders }: Chosen): Promise<File[]> {
  if (folders.length === 0) return files;
  const inside = await (await loadSourceCode()).findLogs(folders);
  const isLoose = ({ name, size }: File) => files.some((file) => file.name === name && file.size === size);
  return [...files, ...inside.filter((file) => !isLoose(file))];
}

/** Imports each file, with the folders as its source. */
export async function importChosen({ files, folders }: Chosen, target: Target): Promise<ImportSummary[]> {
  const { slug, options, report } = target;
  const source =
    folders.length > 0 ? await (await loadSourceCode()).sendSource(folders, files, target) : undefined;
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const summaries: ImportSummary[] = [];
  let sent = 0;
  for (const file of files) {
    const path = withQuery(`/api/v1/projects/${encodeURIComponent(slug)}/imports`, {
      ...options,
      source,
      name: file.name,
    });
    const onProgress = (bytes: number) => report({ label: "Importing", done: sent + bytes, total });
    onProgress(0);
    summaries.push(
      await upload<ImportSummary>(path, file, onProgress).catch((error) => failureOf(file.name, error)),
    );
    sent += file.size;
  }
  return summaries;
}
