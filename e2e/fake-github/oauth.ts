// GitHub's web sign-in: a page on which to pick an account, then the exchange of a code or a refresh token.
import { createHash } from "node:crypto";
import type { Answer } from "./failures";
import { newSecret, type User, type World } from "./world";

export const CLIENT = { id: "Iv1.fake", secret: "fake-client-secret" };

const CODE_MS = 10 * 60_000;
const REFRESH_SECONDS = 183 * 24 * 3600;
const MOST_TOKENS = 10;

type Grant = { user: User; query: URLSearchParams; expiresAt: number };

export class OAuth {
  /** Every secret that was handed out, so that a test can look for leaks. */
  readonly secrets: string[] = [];
  readonly #codes = new Map<string, Grant>();

  constructor(private readonly world: World) {}

  /** One button for each person, named after their login, and Cancel. */
  page(): Answer {
    const buttons = this.world.users
      .filter(({ type, isDeleted }) => type === "User" && !isDeleted)
      .map(({ login }) => `<button name="login" value="${login}">${login}</button>`);
    const body = `<!doctype html><html lang="en"><title>Fake GitHub</title><h1>Authorize Vetboard</h1>
      <form method="post">${buttons.join(" ")} <button>Cancel</button></form></html>`;
    return { headers: { "content-type": "text/html; charset=utf-8" }, body };
  }

  authorize(url: URL, form: URLSearchParams): Answer {
    const query = url.searchParams;
    const isPlainChallenge = query.has("code_challenge") && query.get("code_challenge_method") !== "S256";
    if (query.get("client_id") !== CLIENT.id || isPlainChallenge) return { status: 404, body: "Not Found" };
    const user = this.world.findUser(form.get("login") ?? "");
    const code = newSecret("");
    if (user) this.#codes.set(code, { user, query, expiresAt: Date.now() + CODE_MS });
    const result = new URLSearchParams({
      ...(user ? { code } : { error: "access_denied" }),
      state: query.get("state") ?? "",
      iss: `${url.origin}/login/oauth`,
    });
    return { status: 302, headers: { location: `${query.get("redirect_uri")}?${result}` }, body: "" };
  }

  /** A refusal is HTTP 200 too, and the answer is a form unless JSON was asked for. */
  exchange(form: URLSearchParams, accept: string): Answer {
    const fields = this.#grant(form);
    if (accept.includes("application/json")) return { body: fields };
    const body = String(new URLSearchParams(Object.entries(fields).map(([key, value]) => [key, `${value}`])));
    return { headers: { "content-type": "application/x-www-form-urlencoded" }, body };
  }

  #grant(form: URLSearchParams): object {
    if (form.get("client_id") !== CLIENT.id || form.get("client_secret") !== CLIENT.secret)
      return { error: "incorrect_client_credentials" };

    if (form.get("grant_type") === "refresh_token") {
      const old = [...this.world.tokens].find(
        ([, token]) => token.refreshToken === form.get("refresh_token"),
      );
      if (!old) return { error: "bad_refresh_token" };
      this.world.tokens.delete(old[0]);
      return this.#issue(old[1].user, old[1].scopes);
    }

    const code = form.get("code") ?? "";
    const grant = this.#codes.get(code);
    this.#codes.delete(code);
    const proof = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    const isProved = (grant?.query.get("code_challenge") ?? proof) === proof;
    if (!grant || grant.expiresAt < Date.now() || !isProved) return { error: "bad_verification_code" };
    return this.#issue(grant.user, grant.query.get("scope")?.split(" ") ?? []);
  }

  #issue(user: User, scopes: string[]): object {
    const { tokens, tokenSeconds } = this.world;
    const held = [...tokens].filter(([, token]) => token.user === user && user !== this.world.serverUser);
    if (held[0] && held.length >= MOST_TOKENS) tokens.delete(held[0][0]);

    const accessToken = newSecret("ghu_");
    const refreshToken = newSecret("ghr_");
    this.secrets.push(accessToken, refreshToken);
    const fields = { access_token: accessToken, token_type: "bearer", scope: "" };
    if (tokenSeconds === null) {
      tokens.set(accessToken, { user, scopes, expiresAt: Infinity });
      return fields;
    }
    tokens.set(accessToken, { user, scopes, expiresAt: Date.now() + tokenSeconds * 1000, refreshToken });
    const lifetimes = { expires_in: tokenSeconds, refresh_token_expires_in: REFRESH_SECONDS };
    return { ...fields, ...lifetimes, refresh_token: refreshToken };
  }
}
