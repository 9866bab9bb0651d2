import { AppError } from "@/lib/errors";
import { inMebibytes, LIMITS, overLimit } from "@/lib/finding/limits";
import { clip, storable } from "@/lib/finding/text";
import { type ImportFile, readFile } from "@/lib/formats/read-file";
import { type Extent, readSpool, type Spool } from "./spool";

const MOST_BYTES = 4096 * 1024 * 1024;
const MOST_FILES = 20_000;
export const NAME_LENGTH = 255;

/** Hands over each file in turn. It is called only once the caller is known to have access. */
export type Incoming = (take: (file: ImportFile) => Promise<void>) => Promise<void>;

export type SpooledFile = Extent & { name: string; size: number };

export async function receiveFiles(spool: Spool, incoming: Incoming): Promise<SpooledFile[]> {
  const files: SpooledFile[] = [];
  await incoming(async (file) => {
    if (files.length === MOST_FILES)
      throw overLimit("The upload", `${MOST_FILES.toLocaleString("en-US")} files`);
    files.push(await receive(spool, file));
  });
  if (files.length === 0) throw new AppError("invalid_input", "The upload has no file.");
  return files;
}

export const spooledFiles = (descriptor: number, files: SpooledFile[]): ImportFile[] =>
  files.map(({ name, size, ...extent }) => ({ name, size, chunks: readSpool(descriptor, extent) }));

async function receive(spool: Spool, file: ImportFile): Promise<SpooledFile> {
  const start = spool.size;
  const requireRoomFor = (bytes: number) => {
    if (spool.size + bytes > MOST_BYTES) throw overLimit("The upload", inMebibytes(MOST_BYTES));
  };
  const rest = file.chunks[Symbol.asyncIterator]();
  try {
    const { opening, isRefused } = await lookAhead(file, rest);
    if (!isRefused) requireRoomFor(file.size ?? 0);
    await spool.append(opening);
    for (let next = isRefused ? null : await rest.next(); next && !next.done; next = await rest.next()) {
      requireRoomFor(next.value.length);
      await spool.append(next.value);
    }
  } finally {
    await rest.return?.();
  }
  const end = spool.size;
  return { name: clip(storable(file.name), NAME_LENGTH), size: file.size ?? end - start, start, end };
}

/** The import refuses a file that is too large for its format by its opening and its size, and needs no more of it. */
async function lookAhead({ name, size }: ImportFile, rest: AsyncIterator<Uint8Array>) {
  const seen: Uint8Array[] = [];
  async function* remembered() {
    for (let next = await rest.next(); !next.done; next = await rest.next()) {
      seen.push(next.value);
      yield next.value;
    }
  }
  let isRefused = false;
  if ((size ?? 0) > LIMITS.wholeFileBytes) {
    const first = await readFile({ name, size, chunks: remembered() }).next();
    isRefused = !first.done && first.value.outcome === "failed" && first.value.item === name;
  }
  return { opening: Buffer.concat(seen), isRefused };
}
