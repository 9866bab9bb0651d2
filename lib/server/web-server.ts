import { once } from "node:events";
import http from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { AppError, messageOf } from "@/lib/errors";
import { log } from "@/lib/log";
import { packageRoot } from "@/lib/package-root";
import { REQUESTED_HEADER } from "@/lib/page-headers";
import { admit, type Mode, secure } from "./guard-request";
import { serveOutagePage } from "./outage-page";

const DRAIN_MS = 10_000;
/** A big upload over a slow line takes minutes. */
const REQUEST_TIMEOUT_MS = 30 * 60_000;
/** Longer than a proxy's usual 60 seconds, so that the proxy is the one to close a connection. */
const KEEP_ALIVE_MS = 65_000;

/** Takes the port at once. Requests get a 503 until the web app has been loaded and opened. */
export async function listen({ port, host }: { port: number; host: string }) {
  let respond: http.RequestListener = (_request, response) =>
    response.writeHead(503, { "retry-after": "2" }).end("Vetboard is starting.");
  const server = http.createServer(
    { requestTimeout: REQUEST_TIMEOUT_MS, keepAliveTimeout: KEEP_ALIVE_MS },
    (request, response) => respond(request, response),
  );
  await once(server.listen(port, host), "listening").catch((cause: NodeJS.ErrnoException) => {
    const message =
      cause.code === "EADDRINUSE"
        ? `Port ${port} is in use. Stop what uses it, or choose another with --port.`
        : `Cannot listen on ${host}, port ${port}: ${messageOf(cause)}.`;
    throw new AppError("unavailable", message, { cause });
  });
  const boundPort = (server.address() as AddressInfo).port;
  const shownHost = ["0.0.0.0", "::"].includes(host) ? "127.0.0.1" : isIPv6(host) ? `[${host}]` : host;

  return {
    url: `http://${shownHost}:${boundPort}`,
    /** Returns the function that opens the site. In development, pages are compiled on request, and follow edits. */
    async load(mode: Mode): Promise<() => void> {
      Object.assign(process.env, { NODE_ENV: mode });
      const dev = mode === "development";
      // Next chats on standard output, which is for results.
      if (!dev) console.log = (...parts) => log.debug(parts.join(" "));
      // Loaded here, so that no other command waits for them.
      const [{ default: next }, { serveApi }] = await Promise.all([
        import("next"),
        import("./api/serve-api"),
      ]);
      const app = next({
        dev,
        webpack: true,
        dir: packageRoot,
        quiet: !dev,
        hostname: shownHost,
        port: boundPort,
      });
      await app.prepare();
      const render = app.getRequestHandler();
      const answer: http.RequestListener = async (request, response) => {
        secure(request, response, mode);
        const isAnswered =
          !(await admit(request, response)) ||
          (await serveApi(request, response)) ||
          (await serveOutagePage(request, response));
        if (isAnswered) return;
        request.headers[REQUESTED_HEADER] = request.url;
        await render(request, response);
      };
      return () => {
        respond = answer;
      };
    },
    /** Lets the requests in flight finish. */
    async stop(): Promise<void> {
      if (!server.listening) return;
      const closed = once(server.close(), "close");
      const sweeper = setInterval(() => server.closeIdleConnections(), 50);
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await closed;
      clearInterval(sweeper);
      clearTimeout(deadline);
    },
  };
}
