import type { SuppliedSource } from "@/lib/finding/supplied-source";
import { type ImportFile, readFile } from "@/lib/formats/read-file";
import { namedFiles } from "@/lib/formats/sarif/named-files";
import { keepingOnDisk } from "@/lib/ingest/keeping-on-disk";

/** The paths in the source that the SARIF logs among the files name. */
export const filesNamedBy = (
  files: Iterable<ImportFile>,
  source: SuppliedSource,
  repository: string | null,
): Promise<string[]> =>
  keepingOnDisk(async (keep) => {
    const named: string[][] = [];
    for (const file of files) {
      for await (const entry of readFile(file, keep))
        if (entry.outcome === "sarif") named.push(namedFiles(entry.log, { repository, source }));
    }
    return [...new Set(named.flat())];
  });
