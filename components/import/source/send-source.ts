// Only a folder needs this and what it imports, so the drop zone loads it when it gets one.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { ChosenFolder } from "@/components/import/chosen-files";
import type { Target } from "@/components/import/import-chosen";
import { upload } from "@/components/import/upload";
import { withQuery } from "@/components/ui/paths";
import { inBatches, inWeighedBatches } from "@/lib/collections";
import { asSourceText } from "@/lib/finding/text";
import type { Manifest } from "@/lib/ingest/source/upload-source";
import { chooseSource } from "./choose-source";
import { parseSarif } from "./find-logs";

export { findLogs } from "./find-logs";

const READ_AT_ONCE = 50;
const TEXT_BATCH = { items: 1_000, weight: 2_000_000 };

const textOf = async (file: File) => asSourceText(await file.text());

/** Sends what the project lacks of the logs' source, and returns the upload's name. Nothing if none is a SARIF log. */
export async function sendSource(
  folders: ChosenFolder[],
  imported: File[],
  { slug, options, report }: Target,
) {
  const logs = (await Promise.all(imported.map(parseSarif))).filter((log) => log !== null);
  if (logs.length === 0) return undefined;
  const { files, tooLarge } = await chooseSource(folders, logs, options.repository || null);

  const manifest: Manifest = { files: [], tooLarge };
  const byDigest = new Map<string, File>();
  for (const batch of inBatches([...files], READ_AT_ONCE)) {
    report({ label: "Reading the source", done: manifest.files.length, total: files.size });
    const described = batch.map(async ([path, file]) => {
      // The browser's own hashing is missing on a site without HTTPS.
      const digest = bytesToHex(sha256(utf8ToBytes(await textOf(file))));
      byDigest.set(digest, file);
      return { path, digest, size: file.size };
    });
    manifest.files.push(...(await Promise.all(described)));
  }

  const address = `/api/v1/projects/${encodeURIComponent(slug)}/source`;
  const { source, lacking } = await upload<{ source: string; lacking: string[] }>(
    withQuery(`${address}/manifests`, { public: options.public }),
    JSON.stringify(manifest),
  );
  const isLacking = new Set(lacking);
  const wanted = [...byDigest].filter(([digest]) => isLacking.has(digest));
  let done = 0;
  for (const batch of inWeighedBatches(wanted, ([, file]) => file.size, TEXT_BATCH)) {
    report({ label: "Sending the source", done, total: wanted.length });
    const texts = batch.map(async ([digest, file]) => ({ digest, text: await textOf(file) }));
    await upload(`${address}/texts`, JSON.stringify({ texts: await Promise.all(texts) }));
    done += batch.length;
  }
  return source;
}
