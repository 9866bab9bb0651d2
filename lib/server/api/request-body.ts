import type { IncomingMessage } from "node:http";
import { AppError } from "@/lib/errors";
import { overLimit } from "@/lib/finding/limits";

const MOST_JSON_BYTES = 64 * 1024;

const decoder = new TextDecoder();

/** Stopping early leaves the connection open, so that the answer can still say why. */
const chunksOf = (request: IncomingMessage): AsyncIterable<Uint8Array> =>
  request.iterator({ destroyOnReturn: false });

/** An empty body is an empty object. */
export async function jsonBody(request: IncomingMessage, mostBytes = MOST_JSON_BYTES): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of chunksOf(request)) {
    bytes += chunk.length;
    if (bytes > mostBytes) throw overLimit("The body", `${(mostBytes / 1024).toLocaleString("en-US")} KiB`);
    chunks.push(chunk);
  }
  try {
    return JSON.parse(decoder.decode(Buffer.concat(chunks)) || "{}");
  } catch (cause) {
    throw new AppError("invalid_input", "The body is not JSON.", { cause });
  }
}

export function fileBody(request: IncomingMessage) {
  if (request.headers["content-type"]?.startsWith("multipart/")) {
    throw new AppError(
      "invalid_input",
      "Send the file itself as the body, not a form. With curl: --data-binary @FILE.",
    );
  }
  return { size: Number(request.headers["content-length"]) || null, chunks: chunksOf(request) };
}
