import type { Voter } from "@/lib/accounts/voter";
import { VOTER_HEADER } from "@/lib/page-headers";

/** `status` is zero when the server could not be reached. */
export class RequestError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

const TIMEOUT_MS = 30_000;

export type RequestOptions = {
  body?: unknown;
  /** It is refused unless they are still the one who is signed in. */
  voter?: Voter | null;
  headers?: Record<string, string>;
};

/** Calls the site's own API. An answer with no content gives null. */
export async function request<Result = null>(
  method: string,
  path: string,
  { body, voter, headers }: RequestOptions = {},
): Promise<Result> {
  const response = await fetch(path, {
    method,
    body: body === undefined ? undefined : JSON.stringify(body),
    headers: {
      "content-type": "application/json",
      ...(voter && { [VOTER_HEADER]: String(voter.id) }),
      ...headers,
    },
    // A vote still arrives when the tab is closed right after the key.
    keepalive: method !== "GET",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new RequestError("The server could not be reached.", 0);
  });
  if (response.ok) return response.status === 204 ? (null as Result) : response.json();
  const answer = await response.json().catch(() => null);
  throw new RequestError(
    answer?.error?.message ?? `The server answered ${response.status}.`,
    response.status,
  );
}
