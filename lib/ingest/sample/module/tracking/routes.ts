import type { ServerResponse } from "node:http";
import type { DocketStore } from "./dockets";
import { Page } from "./page";
import type { ScanLog } from "./scans";

/** Sends the signed docket of a delivery. */
export async function sendDocket(dockets: DocketStore, query: URLSearchParams, response: ServerResponse) {
  const name = query.get("name") ?? "";
  const docket = await dockets.read(name);
  response.writeHead(200, { "content-type": "application/pdf" });
  response.end(docket);
}

/** Lists the gates that a crate has passed. */
export function showJourney(scans: ScanLog, query: URLSearchParams, response: ServerResponse) {
  const label = query.get("label") ?? "";
  const page = new Page();
  page.heading(`Crate ${label}`);
  for (const scan of scans.read(label)) page.paragraph(`${scan.at.toISOString()}: ${scan.gate}`);
  response.writeHead(200, { "content-type": "text/html; charset=utf-8" });
  response.end(page.render());
}
