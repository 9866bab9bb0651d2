import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { AppError, messageOf } from "@/lib/errors";

const CHUNK_BYTES = 256 * 1024;

const readAt = promisify(fs.read);

/** Where some bytes lie in a spool. */
export type Extent = { start: number; end: number };

/** A temporary file with no name, so that it goes with the last process that has it open, even in a crash. */
export class Spool {
  #size = 0;
  readonly #hash = createHash("sha256");

  private constructor(private readonly file: fs.promises.FileHandle) {}

  static async open(): Promise<Spool> {
    const name = path.join(os.tmpdir(), `vetboard-upload-${randomUUID()}`);
    const file = await fs.promises.open(name, "wx+", 0o600).catch(cannotWrite);
    await fs.promises.unlink(name);
    return new Spool(file);
  }

  get descriptor(): number {
    return this.file.fd;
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
    await this.file.appendFile(bytes).catch(cannotWrite);
    this.#hash.update(bytes);
    this.#size += bytes.length;
    return { start, end: this.#size };
  }

  close(): Promise<void> {
    return this.file.close();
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
