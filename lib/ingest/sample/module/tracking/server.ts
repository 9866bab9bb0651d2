// The public site on which customers follow their crates.
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { DocketStore } from "./dockets";
import { sendDocket, showJourney } from "./routes";
import { ScanLog } from "./scans";

const dockets = new DocketStore("/srv/depot/dockets");
const scans = new ScanLog();

async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { pathname, searchParams } = new URL(request.url ?? "/", "http://localhost");
  if (pathname === "/docket") await sendDocket(dockets, searchParams, response);
  else if (pathname === "/journey") showJourney(scans, searchParams, response);
  else response.writeHead(404).end();
}

export function serve(port: number): void {
  createServer((request, response) => {
    route(request, response).catch(() => response.writeHead(500).end());
  }).listen(port);
}
