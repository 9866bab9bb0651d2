import { json } from "node:stream/consumers";
import type { Caller } from "@/lib/accounts/access";
import { explainFailure } from "@/lib/accounts/check-health";
import { findReviewer } from "@/lib/db/people/reviewers";
import { findImport, type ImportRow, updateImport } from "@/lib/db/runs/imports";
import { importFiles } from "@/lib/ingest/import-files";
import { uploadedSource } from "@/lib/ingest/source/upload-source";
import { emptySummary } from "@/lib/ingest/summary";
import { log } from "@/lib/log";
import type { UploadOptions } from "./options";
import { type SpooledFile, spooledFiles } from "./receive-files";
import { type Extent, readSpool } from "./spool";

const SAVE_EVERY_MS = 500;

/** What to do with a spool. It follows the files there, since it may be too long for a process's arguments. */
export type Order = { scope: Caller["scope"]; options: UploadOptions; files: SpooledFile[] };

/** The import's id, and where its order lies. */
export type Ticket = Extent & { id: string };

/** Imports a spool's files, and keeps the import's row up to date with the counts, and then with how it ended. */
export async function importSpooled(descriptor: number, ticket: Ticket): Promise<void> {
  const row = await findImport(ticket.id);
  if (!row) return;
  const { slug, senderId, runIds } = row;
  const { scope, options, files } = (await json(readSpool(descriptor, ticket))) as Order;
  const { public: confirmsPublic, partial: isPartial, source: manifest, ...code } = options;
  const summary = emptySummary();
  const save = (ending: Partial<ImportRow> = {}) =>
    updateImport(row.id, { summary: JSON.stringify(summary), runIds, ...ending });

  const stopSaving = repeat(save);
  let failure: Partial<ImportRow> = {};
  try {
    const source = manifest === undefined ? undefined : await uploadedSource(slug, manifest);
    await importFiles(
      { reviewer: await findReviewer({ id: senderId }), scope },
      {
        slug,
        confirmsPublic,
        isPartial,
        source,
        ...code,
        needsContent: true,
        onRun: (runId) => runIds.push(runId),
      },
      spooledFiles(descriptor, files),
      summary,
    );
  } catch (error) {
    const { code: errorCode, message } = await explainFailure(error, `import into ${slug}`);
    failure = { errorCode, error: message };
  }
  await stopSaving();
  await save({ ...failure, finishedAt: new Date() });
}

/** One save at a time, so that older counts never replace newer ones. Returns the function that stops it. */
function repeat(save: () => Promise<void>): () => Promise<void> {
  let saving: Promise<void> | undefined;
  const timer = setInterval(() => {
    saving ??= save()
      .catch((err) => log.warn({ err }, "An import's counts were not saved."))
      .finally(() => {
        saving = undefined;
      });
  }, SAVE_EVERY_MS);
  return async () => {
    clearInterval(timer);
    await saving;
  };
}
