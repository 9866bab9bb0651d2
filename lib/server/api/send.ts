import type { ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import { secondsToNextMinute } from "@/lib/accounts/limit-rate";
import type { AppError } from "@/lib/errors";
import { sendPlainPage } from "@/lib/server/plain-page";

type Download = { fileName: string; contentType: string; text: string | AsyncIterable<string> };

export function download({ fileName, contentType, text }: Download): Response {
  const body = typeof text === "string" ? text : Readable.toWeb(Readable.from(text, { objectMode: false }));
  return new Response(body as BodyInit, {
    headers: {
      "content-type": `${contentType}; charset=utf-8`,
      "content-disposition": `attachment; filename="${fileName.replace(/[^\w.-]/g, "_")}"`,
    },
  });
}

/** Sends what a route returned. */
export async function send(response: ServerResponse, result: unknown): Promise<void> {
  if (result == null) return void response.writeHead(204).end();
  if (!(result instanceof Response)) return sendJson(response, 200, result);
  response.statusCode = result.status;
  for (const [name, value] of result.headers) response.appendHeader(name, value);
  if (!result.body || response.req.method === "HEAD") {
    response.end();
    return result.body?.cancel();
  }
  await pipeline(Readable.fromWeb(result.body as ReadableStream), response);
}

export function refuse(response: ServerResponse, { code, message, status }: AppError): void {
  if (code === "rate_limited") response.setHeader("retry-after", secondsToNextMinute());
  if (code === "unauthenticated") response.setHeader("www-authenticate", "Bearer");
  // A browser sends this when it opens an address as a page, as for a link to a download.
  if (response.req.headers["upgrade-insecure-requests"])
    sendPlainPage(response, { status, title: "Refused", heading: "That did not work", text: message });
  else sendJson(response, status, { error: { code, message } });
}

function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.statusCode = status;
  response.setHeader("content-type", "application/json").end(JSON.stringify(body));
}
