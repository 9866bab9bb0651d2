import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import type { z } from "zod";
import { tell } from "@/lib/cli/output";
import { AppError, type ErrorCode, messageOf } from "@/lib/errors";
import { errorAnswer, tokenAnswer } from "@/lib/server/api/answers";

/** About 15 seconds in all, which outlasts a restart. */
const RETRIES = { retries: 5, minTimeout: 500 };
const PASSING_STATUSES = [408, 429, 502, 503, 504];
const LONGEST_WAIT_SECONDS = 60;
const GREETING_TIMEOUT_MS = 20_000;

type Call = {
  query?: Record<string, string | boolean | undefined>;
  headers?: Record<string, string>;
  /** Makes the body of a POST, anew for each attempt. */
  body?: () => string | AsyncIterable<Uint8Array>;
  timeoutMs?: number;
};

/** A failure that may be over by the next attempt. */
class PassingError extends AppError {
  constructor(
    message: string,
    readonly waitSeconds = 0,
  ) {
    super("unavailable", message);
  }
}

/** A Vetboard site, as the token in VETBOARD_TOKEN opens it. Every request made through it must be safe to repeat. */
export class RemoteServer {
  readonly #token = process.env.VETBOARD_TOKEN?.trim() ?? "";

  constructor(
    private readonly url: string,
    private readonly retries = RETRIES,
  ) {
    if (/^[!-~]+$/.test(this.#token)) return;
    const advice = "“vetboard token create NAME --ci --project P” makes one.";
    throw new AppError("invalid_input", `--server needs an API token in VETBOARD_TOKEN. ${advice}`);
  }

  viewToken() {
    return this.json(tokenAnswer, "token", { timeoutMs: GREETING_TIMEOUT_MS });
  }

  /** An empty answer is null. */
  json<Answer>(shape: z.ZodType<Answer>, path: string, call: Call = {}): Promise<Answer> {
    return this.#retrying(async () => {
      const response = await this.#send(path, call);
      const { data, success } = shape.safeParse(await this.#jsonOf(response));
      if (!success) throw this.#notVetboard(response);
      return data;
    });
  }

  /** Once some of the text has been passed on, it cannot be asked for again. */
  async *download(path: string, call: Call): AsyncGenerator<Uint8Array> {
    const response = await this.#retrying(() => this.#send(path, call));
    if (!response.headers.has("content-disposition")) throw this.#notVetboard(response);
    try {
      yield* response.body as unknown as AsyncIterable<Uint8Array>;
    } catch (cause) {
      throw new AppError("unavailable", `${this.url} broke off, so the output is incomplete.`, { cause });
    }
  }

  #retrying<Result>(attempt: () => Promise<Result>): Promise<Result> {
    return pRetry(attempt, {
      ...this.retries,
      async shouldRetry({ error, attemptNumber }) {
        if (!(error instanceof PassingError)) return false;
        if (attemptNumber === 1) tell(`${error.message} Trying again.`);
        await sleep(Math.min(error.waitSeconds, LONGEST_WAIT_SECONDS) * 1000);
        return true;
      },
    });
  }

  async #send(path: string, { query = {}, headers, body, timeoutMs }: Call): Promise<Response> {
    const address = new URL(`/api/v1/${path}`, this.url);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) address.searchParams.set(name, String(value));
    const request = {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${this.#token}`, "content-type": "application/json", ...headers },
      body: body?.(),
      duplex: "half",
      // The token and the source go to the address that was given, and to no other.
      redirect: "error",
      // Only then does fetch keep no copy of the body.
      window: null,
      signal: timeoutMs ? AbortSignal.timeout(timeoutMs) : undefined,
    };
    const response = await fetch(address, request as RequestInit).catch((error) => this.#unreachable(error));
    if (response.ok) return response;
    throw await this.#refusalOf(response);
  }

  async #refusalOf(response: Response): Promise<AppError> {
    const { status, headers } = response;
    const refusal = errorAnswer.safeParse(await this.#jsonOf(response)).data?.error;
    if (PASSING_STATUSES.includes(status)) {
      const message = refusal?.message ?? `${this.url} answered ${status}.`;
      return new PassingError(message, Number(headers.get("retry-after")) || 0);
    }
    if (!refusal && status === 413)
      return new AppError("too_large", `A proxy in front of ${this.url} refused the request for its size.`);
    if (!refusal) return this.#notVetboard(response);
    const subject = status === 401 ? `${this.url} refused VETBOARD_TOKEN: ` : "";
    return new AppError(refusal.code as ErrorCode, subject + refusal.message);
  }

  /** Undefined if it is not JSON. */
  async #jsonOf(response: Response): Promise<unknown> {
    const text = await response.text().catch((error) => this.#unreachable(error));
    try {
      return JSON.parse(text || "null");
    } catch {
      return undefined;
    }
  }

  #unreachable(error: Error): never {
    const cause = (error.cause ?? error) as NodeJS.ErrnoException;
    const reason = messageOf(cause).trim() || cause.code;
    if (reason === "unexpected redirect") {
      const message = `${this.url} redirects, which is not followed. Give --server the site's final address.`;
      throw new AppError("invalid_input", message);
    }
    throw new PassingError(`Cannot reach ${this.url}: ${reason}.`);
  }

  #notVetboard({ status, headers }: Response): AppError {
    const type = headers.get("content-type")?.split(";")[0] ?? "no content type";
    return new AppError(
      "unavailable",
      `${this.url} does not answer as Vetboard does (${status}, ${type}). Check --server.`,
    );
  }
}

export const projectPath = (slug: string): string => `projects/${encodeURIComponent(slug)}`;
