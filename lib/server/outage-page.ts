import type { IncomingMessage, ServerResponse } from "node:http";
import { checkHealth } from "@/lib/accounts/check-health";
import { messageOf } from "@/lib/errors";
import { sendPlainPage } from "./plain-page";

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
  response.setHeader("retry-after", "5");
  sendPlainPage(response, {
    status: 503,
    title: "Unavailable",
    heading: "Vetboard is unavailable",
    text: outage,
  });
  return true;
}
