import { type Caller, requireOwner } from "@/lib/accounts/access";
import { projectSlug } from "@/lib/accounts/names";
import type { ScanOptions } from "@/lib/checkout/scan/plan-scan";
import type { ScanProgress } from "@/lib/checkout/scan/scan-files";
import { type FolderScan, locateTree, scanFolder } from "@/lib/checkout/scan/scan-folder";
import { toRun } from "@/lib/checkout/scan/to-run";
import { sourceFolder } from "@/lib/checkout/source-folder";
import { findProject } from "@/lib/db/projects/projects";
import { emptySummary, type ImportSummary } from "@/lib/ingest/summary";
import { type Target, targetProject } from "@/lib/ingest/target-project";
import { validate } from "@/lib/validate";
import { importResults } from "./import-results";

type ScanRequest = Partial<ScanOptions> & { folder: string; onProgress?: ScanProgress };

/** Scans a Go checkout on the server's disk and imports its findings. `skipped` counts the files left out. */
export async function scanCheckout(
  caller: Caller,
  target: Target,
  { folder, includeVendored = false, includeGenerated = false, onProgress }: ScanRequest,
): Promise<ImportSummary> {
  requireOwner(caller);
  // A project that would refuse the findings, and source past a limit, are told of before the scan, which can take minutes.
  if (await findProject({ slug: validate(projectSlug, target.slug) })) await targetProject(caller, target);

  const { root, start } = locateTree(folder).tree;
  const source = sourceFolder(root, start);
  const scan = await scanFolder(folder, { includeVendored, includeGenerated }, onProgress);
  const skips = skipsOf(scan).filter(({ files }) => files > 0);
  return importResults(
    caller,
    target,
    { ...toRun(scan), source },
    {
      ...emptySummary(),
      skipped: skips.reduce((sum, { files }) => sum + files, 0),
      failed: scan.failed,
      notes: skips.map(({ files, why }) => `Skipped ${files} ${files === 1 ? "file" : "files"} ${why}`),
    },
  );
}

function skipsOf({ modernModules, vendored, generated }: FolderScan): { files: number; why: string }[] {
  return [
    ...modernModules.map(({ name, goVersion, files }) => ({
      files,
      why: `of ${name}, compiled as go ${goVersion}. From Go 1.22, each iteration has its own variables.`,
    })),
    { files: vendored.length, why: "of vendored code. Add --include-vendored to scan it." },
    { files: generated.length, why: "of generated code. Add --include-generated to scan it." },
  ];
}
