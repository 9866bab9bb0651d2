import { z } from "zod";
import { tell } from "@/lib/cli/output";
import { inWeighedBatches } from "@/lib/collections";
import { type SuppliedSource, sourceFile } from "@/lib/finding/supplied-source";
import { type Manifest, manifestAnswer } from "@/lib/ingest/source/upload-source";
import { projectPath, type RemoteServer } from "./server";

const TEXT_BATCH = { items: 1_000, weight: 2_000_000 };

type Target = { server: RemoteServer; slug: string; isPublic?: boolean };

/** Sends what the project lacks of the code and of the `named` files. Returns the name by which an import uses them. */
export async function sendSource(
  { server, slug, isPublic }: Target,
  source: SuppliedSource,
  named: string[],
): Promise<string> {
  const manifest = await manifestOf(source, named);
  const address = `${projectPath(slug)}/source`;
  const answer = await server.json(manifestAnswer, `${address}/manifests`, {
    query: { public: isPublic },
    body: () => JSON.stringify(manifest),
  });
  const lacking = new Set(answer.lacking);
  const wanted = manifest.files.filter(({ digest }) => lacking.delete(digest));
  tell(`Sending ${wanted.length} of ${manifest.files.length} source file(s).`);
  for (const batch of inWeighedBatches(wanted, ({ size }) => size, TEXT_BATCH)) {
    const read = await source.read(batch.map(({ path }) => path));
    const texts = batch.map(({ path, digest }) => ({ digest, text: read.get(path) ?? "" }));
    await server.json(z.null(), `${address}/texts`, { body: () => JSON.stringify({ texts }) });
  }
  return answer.source;
}

/** It keeps no text, so a big folder takes little memory. */
async function manifestOf(source: SuppliedSource, named: string[]): Promise<Manifest> {
  const files: Manifest["files"] = [];
  for (const wanted of new Set([...source.paths, ...named])) {
    for (const [path, content] of await source.read([wanted])) {
      const { digest, text } = sourceFile(path, content);
      files.push({ path, digest, size: Buffer.byteLength(text) });
    }
  }
  return { files, tooLarge: source.tooLarge };
}
