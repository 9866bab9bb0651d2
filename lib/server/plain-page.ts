import type { ServerResponse } from "node:http";

const escaped = (text: string) => text.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`);

type PlainPage = { status: number; title: string; heading: string; text: string };

/** For a browser, when the web app cannot answer or is not asked. */
export function sendPlainPage(response: ServerResponse, { status, title, heading, text }: PlainPage): void {
  response.writeHead(status, { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" });
  response.end(`<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<link rel="stylesheet" href="/outage.css">
<title>${title} · Vetboard</title>
<main><h1>${heading}</h1><p>${escaped(text)}</p><a href="">Try again</a></main>
</html>`);
}
