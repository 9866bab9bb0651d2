import { setTimeout as sleep } from "node:timers/promises";
import { INDEX_VERSION } from "@/lib/code/index-file";
import { inWeighedBatches } from "@/lib/collections";
import { enqueue } from "@/lib/db/engine/jobs";
import { withLease } from "@/lib/db/engine/leases";
import {
  findUnindexedFiles,
  findUnindexedSources,
  markIndexed,
  saveOutlines,
} from "@/lib/db/source/outlines";
import { type Checkout, findSourceFiles, isLocal, localCheckout } from "@/lib/db/source/source-files";
import { AppError } from "@/lib/errors";
import { codeLanguageOf } from "@/lib/finding/code-language";
import { runHeavyWork } from "@/lib/projects/heavy-work";
import { outlineTexts } from "./outline-texts";

const BATCH = { items: 500, weight: 500_000 };
const PATIENCE_MS = 20_000;

/** The job. Source from GitHub is indexed as it is fetched. */
export async function indexProject(projectId: number, signal?: AbortSignal): Promise<void> {
  for (const { digest } of await findUnindexedSources(INDEX_VERSION, { projectId }))
    await ensureIndexed(localCheckout(projectId, digest), signal);
}

/** Makes up for a job that was lost, and follows an upgrade of the engine. */
export async function enqueueIndexing(): Promise<void> {
  const sources = await findUnindexedSources(INDEX_VERSION, {});
  for (const projectId of new Set(sources.map((source) => source.projectId)))
    await enqueue("index", projectId);
}

/** On return, every stored file of the checkout has its outline. It waits for whoever is making them, or makes them. */
export async function ensureIndexed(checkout: Checkout, stop?: AbortSignal): Promise<void> {
  const { projectId, repository, commit } = checkout;
  const due = isLocal(checkout)
    ? await findUnindexedSources(INDEX_VERSION, { projectId, digest: commit })
    : await filesToIndex(checkout);
  if (due.length === 0) return;

  const index = async (signal: AbortSignal) => {
    const size = (await filesToIndex(checkout)).reduce((sum, { bytes }) => sum + bytes, 0);
    const argument = JSON.stringify({ repository, commit });
    await runHeavyWork("index", outlineFiles, { projectId, argument, size, signal });
    if (isLocal(checkout)) await markIndexed(projectId, commit, INDEX_VERSION);
  };
  await withLease(`index:${projectId}:${repository}:${commit}`, index, stop);
}

/** Gives up before a browser would. The work goes on. */
export async function ensureIndexedSoon(checkout: Checkout): Promise<void> {
  const late = sleep(PATIENCE_MS, "late", { ref: false });
  if ((await Promise.race([ensureIndexed(checkout), late])) === "late")
    throw new AppError(
      "unavailable",
      "The source is still being indexed. A large code base takes a minute or two.",
    );
}

/** The heavy work, which the `outliners` share. `place` is the checkout's repository and commit, as JSON. */
export async function outlineFiles(
  projectId: number,
  place: string,
  outliners = [outlineTexts],
): Promise<void> {
  const checkout: Checkout = { projectId, ...JSON.parse(place) };
  const batches = inWeighedBatches(await filesToIndex(checkout), ({ bytes }) => bytes, BATCH);
  const keepBusy = async (outline: typeof outlineTexts) => {
    for (const batch of batches) {
      const texts = await findSourceFiles(
        checkout,
        batch.map(({ path }) => path),
      );
      const files = batch.flatMap(({ path, digest }) => {
        const text = texts.get(path);
        return text == null ? [] : { path, digest, text };
      });
      await saveOutlines(projectId, INDEX_VERSION, await outline(files));
    }
  };
  await Promise.all(outliners.map(keepBusy));
}

/** One file for each text that lacks an outline. */
async function filesToIndex(checkout: Checkout) {
  const files = (await findUnindexedFiles(checkout, INDEX_VERSION)).filter(({ path }) =>
    codeLanguageOf(path),
  );
  return [...new Map(files.map((file) => [file.digest, file])).values()];
}
