import { on } from "node:events";
import type { IncomingMessage } from "node:http";
import { addAbortSignal, finished } from "node:stream";
import { Busboy, type BusboyHeaders } from "@fastify/busboy";
import { AppError } from "@/lib/errors";
import type { ImportFile } from "@/lib/formats/read-file";

const refusal = (problem: string, cause?: unknown) =>
  new AppError("invalid_input", `${problem} Send a form of files only. With curl: -F file=@FILE.`, { cause });

/** Hands each file of a multipart body to `take`, as it arrives. */
export async function formFiles(request: IncomingMessage, take: (file: ImportFile) => Promise<void>) {
  const parser = parserFor(request);
  const failure = new AbortController();
  const { signal } = failure;
  const damaged = (cause: unknown) => failure.abort(refusal("The form is damaged or incomplete.", cause));
  parser.on("error", damaged);
  parser.on("field", () => failure.abort(refusal("Options belong in the query.")));
  parser.on("file", (_field, file) => addAbortSignal(signal, file.on("error", damaged)));
  finished(request, (error) => error && failure.abort(request.errored ?? error));
  const parts = on(parser, "file", { signal, close: ["finish"] });
  request.pipe(parser);
  try {
    for await (const [field, chunks, name] of parts)
      await take({ name: name || field || "upload", size: null, chunks });
  } catch (error) {
    throw error instanceof AppError ? error : (signal.reason ?? error);
  } finally {
    request.unpipe(parser);
  }
}

function parserFor({ headers }: IncomingMessage) {
  try {
    return new Busboy({ headers: headers as BusboyHeaders, preservePath: true });
  } catch (cause) {
    throw refusal("The body is not a form.", cause);
  }
}
