import type { IncomingMessage, ServerResponse } from "node:http";
import { checkHealth } from "@/lib/accounts/check-health";
import { messageOf } from "@/lib/errors";

/** Next's own files, and those in public/. */
const FILE = /^\/(?:_next\/|__nextjs|[^/?]+\.\w+(?:\?|$))/;

/**
 * Next can only answer 500 for a page that fails, so the database is asked first. False when it answers. A form, or a
 * link within the site, is left to the page that is already open.
 */
export async function serveOutagePage(request: IncomingMessage, response: ServerResponse): Promise<boolean> {
  const { method, url = "", headers } = request;
  if (method === "POST" || headers.rsc || FILE.test(url)) return false;
  const outage = await checkHealth().then(() => null, messageOf);
  if (outage === null) return false;
  response.writeHead(503, {
    "content-type": "text/html; charset=utf-8",
    "cache-control": "no-store",
    "retry-after": "5",
  });
  response.end(`<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<link rel="stylesheet" href="/outage.css">
<title>Unavailable · Vetboard</title>
<main><h1>Vetboard is unavailable</h1><p>${outage}</p><a href="">Try again</a></main>
</html>`);
  return true;
}
