// Source comes over HTTP in three steps: a manifest, the texts that the project lacks, and a log that names the manifest.

import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { inBatches } from "@/lib/collections";
import { withLease } from "@/lib/db/engine/leases";
import { findProject } from "@/lib/db/projects/projects";
import { isImporting, runsLease } from "@/lib/db/runs/lease";
import {
  deleteUnusedTexts,
  findLacking,
  findProjectsWithLapsedHolds,
  findTexts,
  holdTexts,
} from "@/lib/db/source/source-texts";
import { AppError } from "@/lib/errors";
import { inMebibytes, LIMITS, overLimit, requireSourceWithinLimits } from "@/lib/finding/limits";
import { type SuppliedSource, textDigest } from "@/lib/finding/supplied-source";
import { asSourceText, storable } from "@/lib/finding/text";
import { requireImportAccess, targetProject } from "@/lib/ingest/target-project";
import { validate } from "@/lib/validate";
import { uploadIsIncomplete } from "./store-source";

const HELD_HOURS = 2;
const DIGESTS_A_BATCH = 2_000;
const READ_AT_ONCE = 100;

export const sourceDigest = z.string().regex(/^[\da-f]{64}$/, "Give a SHA-256 digest in lower-case hex.");

export const manifestInput = z.object({
  files: z.array(z.object({ path: z.string().min(1), digest: sourceDigest, size: z.int().nonnegative() })),
  tooLarge: z.int32().nonnegative().default(0),
});
export type Manifest = z.output<typeof manifestInput>;

export const manifestQuery = z.object({ public: z.stringbool().default(false) });

export const manifestAnswer = z.object({
  source: sourceDigest.describe("Names this source in an import"),
  lacking: z.array(sourceDigest).describe("The texts to send first"),
});

export const textsInput = z.object({
  texts: z.array(z.object({ digest: sourceDigest, text: z.string() })).max(DIGESTS_A_BATCH),
});

/** It is read only once the caller is known to have access, since it may be large. */
type Body = () => Promise<unknown>;

const asText = (text: string) => ({ digest: textDigest(text), text });

/** The manifest is kept as a text itself, and its digest names the upload. */
export async function beginUpload(caller: Caller, slug: string, query: unknown, body: Body) {
  await requireImportAccess(caller, slug);
  const { public: confirmsPublic } = validate(manifestQuery, query);
  const manifest = validate(manifestInput, await body());
  const { files } = manifest;
  requireSourceWithinLimits(
    files.length,
    files.reduce((sum, { size }) => sum + size, 0),
  );
  const project = await targetProject(caller, { slug, confirmsPublic });

  const lacking: string[] = [];
  for (const batch of inBatches([...new Set(files.map(({ digest }) => digest))], DIGESTS_A_BATCH)) {
    await holdTexts(project.id, [], batch, HELD_HOURS);
    lacking.push(...(await findLacking(project.id, batch)));
  }
  const kept = asText(JSON.stringify(manifest));
  await holdTexts(project.id, [kept], [], HELD_HOURS);
  return { source: kept.digest, lacking };
}

export async function uploadTexts(caller: Caller, slug: string, body: Body): Promise<void> {
  const { project } = await requireAccess(caller, slug, "maintainer");
  const { texts } = validate(textsInput, await body());
  // No file has more characters than bytes.
  if (texts.some(({ text }) => text.length > LIMITS.sourceFileBytes)) {
    throw overLimit("A source file", inMebibytes(LIMITS.sourceFileBytes));
  }
  const stored = texts.map(({ digest, text }) => ({ digest, text: asSourceText(text) }));
  const wrong = stored.find(({ digest, text }) => digest !== textDigest(text));
  if (wrong) {
    throw new AppError(
      "invalid_input",
      `The text sent as ${wrong.digest} has another digest. Did its file change meanwhile?`,
    );
  }
  await holdTexts(project.id, stored, [], HELD_HOURS);
}

/** The source of a finished upload. The caller has checked access. */
export async function uploadedSource(slug: string, source: string): Promise<SuppliedSource> {
  const project = await findProject({ slug: storable(slug).trim() });
  const manifest = project && parseManifest((await findTexts(project.id, [source])).get(source));
  if (!project || !manifest) throw uploadIsIncomplete();
  const digests = new Map(manifest.files.map(({ path, digest }) => [path, digest]));
  if ((await findLacking(project.id, [...digests.values()])).size > 0) throw uploadIsIncomplete();
  return {
    has: (path) => digests.has(path),
    async read(paths) {
      const files = new Map<string, string>();
      for (const batch of inBatches(paths, READ_AT_ONCE)) {
        const texts = await findTexts(
          project.id,
          batch.flatMap((path) => digests.get(path) ?? []),
        );
        for (const path of batch) {
          const text = texts.get(digests.get(path) ?? "");
          if (text === undefined) throw uploadIsIncomplete();
          files.set(path, text);
        }
      }
      return files;
    },
    paths: [...digests.keys()],
    codeFiles: () => manifest.files,
    tooLarge: manifest.tooLarge,
  };
}

function parseManifest(text = ""): Manifest | undefined {
  try {
    return manifestInput.parse(JSON.parse(text));
  } catch {
    // The digest is of no text, or of a file's.
    return undefined;
  }
}

/** Deletes what abandoned uploads left. An import that is running does so itself. */
export async function forgetLapsedUploads(): Promise<void> {
  for (const projectId of await findProjectsWithLapsedHolds()) {
    if (!(await isImporting(projectId)))
      await withLease(runsLease(projectId), () => deleteUnusedTexts(projectId));
  }
}
