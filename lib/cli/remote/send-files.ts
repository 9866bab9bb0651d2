import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { tell } from "@/lib/cli/output";
import { AppError } from "@/lib/errors";
import type { SuppliedSource } from "@/lib/finding/supplied-source";
import type { ImportFile } from "@/lib/formats/read-file";
import { filesNamedBy } from "@/lib/ingest/source/named-by-logs";
import type { UploadOptions } from "@/lib/ingest/uploads/options";
import { receiveFiles, spooledFiles } from "@/lib/ingest/uploads/receive-files";
import { Spool } from "@/lib/ingest/uploads/spool";
import { type UploadStatus, uploadStatus } from "@/lib/ingest/uploads/upload-status";
import { sendSource } from "./send-source";
import { projectPath, type RemoteServer } from "./server";

const MOST_ATTEMPTS = 3;
const POLL_MS = { first: 100, longest: 2_000 };

type Target = { server: RemoteServer; slug: string; options: Partial<UploadOptions> };

/** Has the server import the files as one, with their source, and waits for the end. */
export async function sendFiles(
  target: Target,
  given: ImportFile[],
  source?: SuppliedSource,
): Promise<UploadStatus> {
  const { server, slug, options } = target;
  // Standard input can be read only once, and a retry must send the very same bytes.
  const spool = new Spool();
  try {
    const kept = await receiveFiles(spool, async (take) => {
      for (const file of given) await take({ ...file, size: null }).catch((error) => blame(file, error));
    });
    const files = () => spooledFiles(spool.descriptor, kept);
    const named = source && (await filesNamedBy(files(), source, options.repository ?? null));
    const manifest = named && (await sendSource({ server, slug, isPublic: options.public }, source, named));
    return await upload({ ...target, options: { ...options, source: manifest } }, files);
  } finally {
    await spool.close();
  }
}

/** Without one of its logs, a run would close that log's findings. So nothing is sent. */
function blame({ name }: ImportFile, error: unknown): never {
  throw error instanceof AppError
    ? new AppError(error.code, `Nothing was sent. ${name}: ${error.message}`)
    : error;
}

async function upload({ server, slug, options }: Target, files: () => ImportFile[]): Promise<UploadStatus> {
  const address = `${projectPath(slug)}/uploads`;
  const boundary = randomUUID();
  const headers = {
    "idempotency-key": randomUUID(),
    "content-type": `multipart/form-data; boundary=${boundary}`,
  };
  for (let attempt = 1; ; attempt++) {
    let status = await server.json(uploadStatus, address, {
      query: options,
      headers,
      body: () => form(boundary, files()),
    });
    for (
      let pause = POLL_MS.first;
      status.state === "running";
      pause = Math.min(pause * 1.5, POLL_MS.longest)
    ) {
      await sleep(pause);
      status = await server.json(uploadStatus, `${address}/${status.id}`);
    }
    if (status.error?.code !== "unavailable" || attempt === MOST_ATTEMPTS) return status;
    tell("The server did not finish the import. Sending it again.");
  }
}

/** FormData would need each file in memory or under a name. */
async function* form(boundary: string, files: ImportFile[]): AsyncGenerator<Uint8Array> {
  for (const { name, chunks } of files) {
    const disposition = `form-data; name="file"; filename*=UTF-8''${encodeURIComponent(name.replace(/[\r\n]/g, " "))}`;
    yield Buffer.from(`--${boundary}\r\nContent-Disposition: ${disposition}\r\n\r\n`);
    yield* chunks;
    yield Buffer.from("\r\n");
  }
  yield Buffer.from(`--${boundary}--\r\n`);
}
