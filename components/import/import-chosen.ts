import { withQuery } from "@/components/ui/paths";
import type { UploadStatus } from "@/lib/ingest/uploads/upload-status";
import type { Chosen } from "./chosen-files";
import { type ReportProgress, upload } from "./upload";

export type Target = { slug: string; options: Record<string, string>; report: ReportProgress };

const loadSourceCode = () => import("./source/send-source");

/** The loose files, and the logs in the folders that are not also among those. */
export async function filesToImport({ files, folders }: Chosen): Promise<File[]> {
  if (folders.length === 0) return files;
  const inside = await (await loadSourceCode()).findLogs(folders);
  const isLoose = ({ name, size }: File) => files.some((file) => file.name === name && file.size === size);
  return [...files, ...inside.filter((file) => !isLoose(file))];
}

/** Starts one import of all the files, with the folders as their source. Once this resolves, it needs the tab no more. */
export async function importChosen({ files, folders }: Chosen, target: Target): Promise<UploadStatus> {
  const { slug, options, report } = target;
  const source =
    folders.length > 0 ? await (await loadSourceCode()).sendSource(folders, files, target) : undefined;
  const form = new FormData();
  for (const file of files) form.append("file", file);
  const path = withQuery(`/api/v1/projects/${encodeURIComponent(slug)}/uploads`, { ...options, source });
  return upload(path, form, (sent) => report({ label: "Sending the files", ...sent }));
}
