import { z } from "zod";
import type { Caller } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/db/findings/filters";
import { searchAll } from "@/lib/db/findings/search";
import type { FindingQuery } from "@/lib/finding/filters";
import { wordingOf } from "@/lib/finding/project-wording";
import type { FindingRecord } from "@/lib/finding/record";
import type { Wording } from "@/lib/finding/wording";
import { findingsCsv } from "@/lib/formats/findings-csv";
import { writeSarifLog } from "@/lib/formats/sarif/write-log";
import { repositoryUrl } from "@/lib/github/links";
import { describeFindings } from "@/lib/review/describe-findings";
import { authorizeQuery } from "@/lib/review/list-findings";
import { validate } from "@/lib/validate";
import { exportCodeScanning } from "./export-code-scanning";

export const EXPORT_FORMATS = ["jsonl", "csv", "sarif", "code-scanning"] as const;
export const exportFormat = z.object({ format: z.enum(EXPORT_FORMATS).default("jsonl") });

const WRITERS = {
  jsonl: { contentType: "application/jsonl", write: jsonLines },
  csv: { contentType: "text/csv", write: findingsCsv },
  sarif: {
    contentType: "application/sarif+json",
    write: (pages: AsyncIterable<FindingRecord[]>, wording: Wording) =>
      writeSarifLog(pages, { urlOfRepository: repositoryUrl, wording }),
  },
};

/** Every finding that passes the filters in `input`, as this caller may see it. The text is made as it is read. */
export async function exportFindings(caller: Caller, slug: string, input: unknown) {
  const { format } = validate(exportFormat, input);
  if (format === "code-scanning") return exportCodeScanning(caller, slug, input);
  const { access, query, viewer } = await authorizeQuery(caller, slug, input);
  const { contentType, write } = WRITERS[format];
  // Whatever reads a log takes every result in it as current.
  const chosen = format === "sarif" ? { reported: true, ...query, sort: "path" as const } : query;
  const text = write(pagesOf(chosen, viewer), wordingOf(access.project));
  return { fileName: `${slug}.${format}`, contentType, text, notes: [] };
}

async function* pagesOf(query: FindingQuery, viewer: Viewer): AsyncGenerator<FindingRecord[]> {
  for await (const rows of searchAll(query, viewer)) yield await describeFindings(rows, viewer);
}

async function* jsonLines(pages: AsyncIterable<FindingRecord[]>): AsyncGenerator<string> {
  for await (const page of pages) yield page.map((finding) => `${JSON.stringify(finding)}\n`).join("");
}
