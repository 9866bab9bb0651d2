import { setTimeout as sleep } from "node:timers/promises";
import { withLease } from "@/lib/db/engine/leases";
import { allNamesOf, findProject } from "@/lib/db/projects/projects";
import { hasMoreThan } from "@/lib/db/projects/size";
import { beginImport, findImport } from "@/lib/db/runs/imports";
import { emptySummary } from "@/lib/ingest/summary";
import { log } from "@/lib/log";
import { HEAVY_WORK, runInChild } from "@/lib/projects/heavy-work";
import { importSpooled, type Order, type Ticket } from "./import-spooled";
import type { Spool } from "./spool";
import { uploadLease } from "./view-upload";

/** A run is matched with the findings before it, so even a small log is much work in a project with more. */
const MOST_FINDINGS_IN_PLACE = 1_000;

type Upload = { ticket: Ticket; slug: string; senderId: number; spool: Spool; order: Order };

const running = new Map<AbortController, Promise<void>>();

/**
 * Imports the spool in the background, and then closes it. Resolves once the import has its row, to a promise of its
 * end. That one never rejects: the row tells how it went.
 */
export function runUpload(upload: Upload): Promise<{ ended: Promise<void> }> {
  const { ticket, slug, senderId, spool } = upload;
  const { id } = ticket;
  const stop = new AbortController();
  return new Promise((resolve, reject) => {
    const work = async (signal: AbortSignal) => {
      // A retry that came at the same moment may have done it while this one waited for the lease.
      const earlier = await findImport(id);
      if (earlier?.finishedAt && earlier.errorCode === null) return resolve({ ended });
      await beginImport({ id, slug, senderId, summary: JSON.stringify(emptySummary()) });
      resolve({ ended });
      // A project's uploads take turns, so that a burst of CI jobs does not start a process each.
      const [name] = await allNamesOf(slug);
      await withLease(`uploads:${name}`, (inTurn) => importUpload(upload, inTurn), signal);
    };
    const ended: Promise<void> = withLease(uploadLease(id), work, stop.signal)
      .catch((err) => {
        reject(err);
        if (!stop.signal.aborted) log.error({ err, project: slug }, "An import was cut short.");
      })
      .finally(() => {
        running.delete(stop);
        return spool.close();
      });
    running.set(stop, ended);
  });
}

/** For a server that is stopping. Imports that do not end within `graceMs` read as cut short at once. */
export async function stopUploads(graceMs = 0): Promise<void> {
  if (graceMs > 0) await Promise.race([Promise.all(running.values()), sleep(graceMs, null, { ref: false })]);
  for (const stop of running.keys()) stop.abort();
  await Promise.all(running.values());
}

async function importUpload(upload: Upload, signal: AbortSignal): Promise<void> {
  const { spool, ticket } = upload;
  if (await isSmall(upload)) return importSpooled(spool.descriptor, ticket);
  return runInChild("import", { argument: JSON.stringify(ticket), input: spool.descriptor, signal });
}

async function isSmall({ slug, spool, order }: Upload): Promise<boolean> {
  if (spool.size > HEAVY_WORK.import.mostInPlace || order.options.source !== undefined) return false;
  const project = await findProject({ slug });
  return !project || !(await hasMoreThan(MOST_FINDINGS_IN_PLACE, "findings", project.id));
}
