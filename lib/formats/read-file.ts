import { AppError } from "@/lib/errors";
import { inMebibytes, LIMITS, overLimit } from "@/lib/finding/limits";
import { holdsProfile, readProfile, readSavedProfile } from "./coverage/read-profile";
import { type FileEntry, failed, pageEntry } from "./entries";
import { readJsonDocument } from "./json-document";
import { readJsonLines } from "./json-lines";
import { inMemory } from "./kept";
import { decodeUtf8 } from "./utf8";

/** `size` lets a file past its limit be refused before it is read. */
export type ImportFile = { name: string; size: number | null; chunks: AsyncIterable<Uint8Array> };

const LINES_TO_SEE = 5;

/** Recognizes a file by its content, and streams what it holds. Bad input becomes failed entries. */
export async function* readFile(
  { name, size, chunks }: ImportFile,
  keep = inMemory,
): AsyncGenerator<FileEntry> {
  const iterator = chunks[Symbol.asyncIterator]();
  try {
    const head = await readHead(iterator);
    const all = resume(head, iterator);
    const opening = new TextDecoder().decode(Buffer.concat(head)).trimStart();
    if (isJsonLines(opening)) return yield* readJsonLines(name, all);

    const whole = refuseOver(LIMITS.wholeFileBytes, "A file that is not JSON Lines", all, size);
    if (/^(?:\{|\[\s*(?:[[\]{"\d]|null|$))/.test(opening)) return yield* readJsonDocument(name, whole, keep);
    if (opening.startsWith("mode:")) return yield await readProfile(whole);
    if (/^<(?:!doctype html|html|head|body|meta)/i.test(opening)) {
      return yield failed(name, "It is an HTML page. Save the page as text, or import the issue's URL.");
    }
    yield await readPage(name, whole);
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    yield failed(name, error.message);
  } finally {
    await iterator.return?.();
  }
}

async function readPage(name: string, chunks: AsyncIterable<Uint8Array>): Promise<FileEntry> {
  const parts: Uint8Array[] = [];
  const what = "It is not JSON, so it is read as one issue body, which";
  for await (const chunk of refuseOver(LIMITS.bodyBytes, what, chunks, null)) parts.push(chunk);
  const text = decodeUtf8(Buffer.concat(parts));
  const entry = pageEntry(text);
  if (entry) return entry;
  if (holdsProfile(text)) return readSavedProfile(name, text);
  if (text.trim() === "") throw new AppError("invalid_input", "The file is empty.");
  const firstLine = JSON.stringify(text.trimStart().slice(0, 60).split(/\r?\n/)[0]);
  throw new AppError(
    "invalid_input",
    `It is not JSON, a coverage profile or the text of a finding's issue. It starts ${firstLine}.`,
  );
}

/** Looks past the first line, which may be the bad one, unless that line opens a document that goes on. */
function isJsonLines(opening: string): boolean {
  if (opening.startsWith("[")) return false;
  const [first = "", ...others] = opening.split(/(?:\r?\n)+/, LINES_TO_SEE);
  const isRecord = (line: string) =>
    line.startsWith("{") && Buffer.byteLength(line) <= LIMITS.lineBytes && isJson(line);
  return isRecord(first) || (!/[[{,:]$/.test(first.trimEnd()) && others.some(isRecord));
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

async function readHead(iterator: AsyncIterator<Uint8Array>): Promise<Uint8Array[]> {
  const head: Uint8Array[] = [];
  let bytes = 0;
  let lines = 0;
  while (lines < LINES_TO_SEE && bytes <= LIMITS.lineBytes) {
    const next = await iterator.next();
    if (next.done) break;
    head.push(next.value);
    bytes += next.value.length;
    lines +=
      Buffer.from(next.value)
        .toString("latin1")
        .match(/\S\r?\n/g)?.length ?? 0;
  }
  return head;
}

async function* resume(head: Uint8Array[], rest: AsyncIterator<Uint8Array>): AsyncGenerator<Uint8Array> {
  yield* head.splice(0);
  for (let next = await rest.next(); !next.done; next = await rest.next()) yield next.value;
}

async function* refuseOver(
  limit: number,
  what: string,
  chunks: AsyncIterable<Uint8Array>,
  size: number | null,
) {
  if (size !== null && size > limit) throw overLimit(what, inMebibytes(limit));
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > limit) throw overLimit(what, inMebibytes(limit));
    yield chunk;
  }
}
