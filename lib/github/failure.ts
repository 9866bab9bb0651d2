import { GraphqlResponseError } from "@octokit/graphql";
import { AppError, messageOf } from "@/lib/errors";

export type FailureKind =
  | "rate-limit"
  /** No usable answer. A write may still have happened. */
  | "no-answer"
  | "bad-token"
  | "no-scope"
  | "not-installed"
  | "app-restricted"
  | "forbidden"
  | "not-found"
  | "refused";

export class GithubError extends AppError {
  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly details: { retryAt?: Date; path?: unknown[] } = {},
  ) {
    super("github_failed", message);
  }
}

const timeOfDay = (time: Date): string => time.toISOString().slice(11, 19);

export const rateLimited = (retryAt: Date): GithubError =>
  new GithubError("rate-limit", `GitHub's rate limit is reached until ${timeOfDay(retryAt)} UTC.`, {
    retryAt,
  });

const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;

const GAVE_UP = ["RESOURCE_LIMITS_EXCEEDED", "INTERNAL", "SERVICE_UNAVAILABLE"];

const noAnswer = (detail: string) =>
  new GithubError("no-answer", `GitHub gave no usable answer (${detail}).`);

type Context = { response: Response | undefined; earlierRefusals: number };

/** Sorts whatever went wrong into the few kinds that callers treat differently. */
export function classify(error: unknown, { response, earlierRefusals }: Context): GithubError {
  const errors = error instanceof GraphqlResponseError ? (error.errors ?? []) : [];
  const types = errors.map(({ type }) => type);
  const text = errors.map(({ message }) => message).join(" ") || messageOf(error);
  const status = response?.status ?? 0;
  const header = (name: string) => Number(response?.headers.get(name) ?? Number.NaN);

  const isSecondary = /secondary rate limit|abuse detection/i.test(text) || status === 429;
  const isPrimary = types.some((type) => /^RATE_LIMIT/.test(type)) || /API rate limit/i.test(text);
  const isThrottled = /submitted too quickly/.test(text);
  if (isSecondary || isPrimary || isThrottled) {
    const reset = header("x-ratelimit-reset") * 1000 - Date.now();
    const waitsForReset = (isPrimary && !isSecondary) || header("x-ratelimit-remaining") === 0;
    const growing = Math.min(HOUR_MS, (isThrottled ? 5 : 1) * MINUTE_MS * 2 ** earlierRefusals);
    const wait = header("retry-after") * 1000 || (waitsForReset && reset > 0 ? reset : growing);
    return rateLimited(new Date(Date.now() + wait));
  }

  if (status === 401)
    return new GithubError("bad-token", "GitHub rejected the token: it has expired or was revoked.");
  if (status >= 500) return noAnswer(`HTTP ${status}`);
  if (errors.length === 0 && status < 400) return noAnswer(response ? "it could not be read" : text);
  // A typed error's message can quote any name, such as a repository called "timeout".
  const gaveUp = ({ type, message }: { type?: string; message: string }) =>
    type ? GAVE_UP.includes(type) : /went wrong|timeout/i.test(message);
  if (errors.some(gaveUp)) return noAnswer(text.slice(0, 300));
  const said = `GitHub says: ${text.slice(0, 300)}`;
  if (types.includes("INSUFFICIENT_SCOPES")) return new GithubError("no-scope", said);
  if (/not accessible by integration/.test(text)) return new GithubError("not-installed", said);
  if (/OAuth App access restrictions/.test(text)) return new GithubError("app-restricted", said);
  if (types.includes("FORBIDDEN") || status === 403) return new GithubError("forbidden", said);
  if (types.includes("NOT_FOUND")) return new GithubError("not-found", said, { path: errors[0]?.path });
  return new GithubError("refused", said);
}

/** Whether GitHub could not find this field of the query, such as `repository` or `issue`. */
export const isMissing = (error: unknown, field: string): boolean =>
  failedWith(error, "not-found") && error.details.path?.at(-1) === field;

export const failedWith = (error: unknown, ...kinds: FailureKind[]): error is GithubError =>
  error instanceof GithubError && kinds.includes(error.kind);
