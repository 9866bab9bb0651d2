import { sourceFolder } from "@/lib/checkout/source-folder";
import { sendFiles } from "@/lib/cli/remote/send-files";
import { projectPath, RemoteServer } from "@/lib/cli/remote/server";
import { gatePage } from "@/lib/finding/gate";
import { codeOptions } from "@/lib/ingest/import-files";
import { emptySummary } from "@/lib/ingest/summary";
import { DEFAULT_PROJECT } from "@/lib/ingest/target-project";
import { validate } from "@/lib/validate";
import { readGate } from "./gate";
import type { ImportOptions, ImportResult } from "./options";
import { filesOf, recordFailure } from "./sources";

export async function importOnServer(
  url: string,
  paths: string[],
  options: ImportOptions,
): Promise<ImportResult> {
  const item = paths.join(", ");
  const unsent = emptySummary();
  const result = await recordFailure(unsent, item, async () => {
    const server = new RemoteServer(url);
    const sent = { ...validate(codeOptions, options), public: options.public, partial: options.partial };
    const source = options.source === undefined ? undefined : sourceFolder(options.source);
    const token = await server.viewToken();
    const slug = options.project?.trim() ?? token.project ?? DEFAULT_PROJECT;
    const { id, summary, runs, error } = await sendFiles(
      { server, slug, options: sent },
      filesOf(paths),
      source,
    );
    if (error)
      return { summary: { ...summary, failed: [...summary.failed, { item, reason: error.message }] } };
    const address = `${projectPath(slug)}/uploads/${id}/gate`;
    return {
      summary,
      gate: await readGate(options, summary, runs, (query) => server.json(gatePage, address, { query })),
    };
  });
  return result ?? { summary: unsent };
}
