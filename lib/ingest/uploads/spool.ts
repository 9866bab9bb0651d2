import { createHash } from "node:crypto";
import fs from "node:fs";
import { promisify } from "node:util";
import { AppError, messageOf } from "@/lib/errors";
import { openNameless } from "@/lib/ingest/nameless-file";

const CHUNK_BYTES = 256 * 1024;

const readAt = promisify(fs.read);
const appendTo = promisify(fs.appendFile);
// Not at once: closing frees the file's space, which takes a while for a big one.
const close = promisify(fs.close);

/** Where some bytes lie in a spool. */
export type Extent = { start: number; end: number };

/** An upload's files, one after another in a temporary file. */
export class Spool {
  readonly descriptor: number;
  #size = 0;
  readonly #hash = createHash("sha256");

  constructor() {
    try {
      this.descriptor = openNameless();
    } catch (cause) {
      cannotWrite(cause);
    }
  }

  get size(): number {
    return this.#size;
  }

  /** Of all that it holds so far. */
  digest(): string {
    return this.#hash.copy().digest("hex");
  }

  async append(bytes: Uint8Array): Promise<Extent> {
    const start = this.#size;
    await appendTo(this.descriptor, bytes).catch(cannotWrite);
    this.#hash.update(bytes);
    this.#size += bytes.length;
    return { start, end: this.#size };
  }

  close(): Promise<void> {
    return close(this.descriptor);
  }
}

/** It takes the descriptor, which is all that a child process has of the spool. */
export async function* readSpool(descriptor: number, { start, end }: Extent): AsyncGenerator<Uint8Array> {
  for (let position = start; position < end; position += CHUNK_BYTES) {
    const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - position));
    const { bytesRead } = await readAt(descriptor, chunk, 0, chunk.length, position);
    if (bytesRead < chunk.length) throw new Error("The temporary file ends early.");
    yield chunk;
  }
}

function cannotWrite(cause: unknown): never {
  const message = `The files cannot be kept in the temporary folder (TMPDIR): ${messageOf(cause)}.`;
  throw new AppError("unavailable", message, { cause });
}
