// A stand-in for GitHub on a loopback port. Its state is in world.ts, and its failures in failures.ts.
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { Api } from "./api";
import type { Answer } from "./failures";
import { CLIENT, OAuth } from "./oauth";
import { newSecret, type Token } from "./world";

export class FakeGithub extends Api {
  readonly oauth = new OAuth(this);
  /** A classic token, with the least scope that the manual names. */
  readonly serverToken: Token = { user: this.serverUser, scopes: ["public_repo"], expiresAt: Infinity };
  /** While set, the token endpoint answers 503. */
  isSignInDown = false;
  /** The variables that point Vetboard here. */
  readonly env;

  constructor(
    private readonly server: http.Server,
    readonly url: string,
  ) {
    super();
    this.env = {
      GITHUB_SERVER_URL: url,
      GITHUB_GRAPHQL_URL: `${url}/api/graphql`,
      GITHUB_TOKEN: newSecret("ghp_"),
      GITHUB_CLIENT_ID: CLIENT.id,
      GITHUB_CLIENT_SECRET: CLIENT.secret,
    };
    this.tokens.set(this.env.GITHUB_TOKEN, this.serverToken);
    server.on("request", async (request, response) => send(response, await this.#route(request)));
  }

  async stop(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, "close");
  }

  async #route(request: http.IncomingMessage): Promise<Answer | null> {
    const url = new URL(request.url ?? "", this.url);
    const { authorization = "", accept = "" } = request.headers;
    const body = await text(request).catch(() => null);
    if (body === null) return null;
    switch (`${request.method} ${url.pathname}`) {
      case "POST /api/graphql":
        return this.answer(authorization, body);
      case "GET /login/oauth/authorize":
        return this.oauth.page();
      case "POST /login/oauth/authorize":
        return this.oauth.authorize(url, new URLSearchParams(body));
      case "POST /login/oauth/access_token":
        if (this.isSignInDown) return { status: 503, body: "Service Unavailable" };
        return this.oauth.exchange(new URLSearchParams(body), accept);
      default:
        return { status: 404, body: { message: "Not Found" } };
    }
  }
}

function send(response: http.ServerResponse, answer: Answer | null): void {
  if (!answer) return void response.destroy();
  const { status = 200, headers, body } = answer;
  response.writeHead(status, { "content-type": "application/json; charset=utf-8", ...headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

export async function startFakeGithub(): Promise<FakeGithub> {
  const server = http.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  return new FakeGithub(server, `http://127.0.0.1:${(server.address() as AddressInfo).port}`);
}
