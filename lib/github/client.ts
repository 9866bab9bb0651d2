import { graphql } from "@octokit/graphql";
import { z } from "zod";
import { requireLeases, withLease } from "@/lib/db/engine/leases";
import { findBudget, saveBudget } from "@/lib/db/trackers/budgets";
import { AppError } from "@/lib/errors";
import { settings } from "@/lib/settings";
import { classify, HOUR_MS, rateLimited } from "./failure";
import { pauseUntil } from "./pause";

export const SERVER_BUDGET = "server";

// GitHub asks for a second between writes, and allows 500 an hour. Some are left for the token's owner.
export const WRITE_GAP_MS = 1_000;
export const WRITES_AN_HOUR = 450;
export const ANSWER_TIMEOUT_MS = 60_000;

type Variables = Record<string, unknown>;

/** One token's line to GitHub. It never retries: only the caller knows whether that is safe. */
export class Github {
  /** `budget` names whose limits these calls use up. With none, nothing is recorded. */
  constructor(
    private readonly token: string,
    private readonly budget: string | null,
    private readonly signal?: AbortSignal,
  ) {}

  async read<Schema extends z.ZodType>(
    query: string,
    variables: Variables,
    schema: Schema,
  ): Promise<z.output<Schema>> {
    const budget = await this.#requireBudget();
    return this.#send(query, variables, (data) => schema.parse(data), budget?.refusals ?? 0);
  }

  /** One token's writes go one at a time, whichever process makes them. Returns the payload's `fields`. */
  mutate(name: string, input: Variables, fields = "__typename"): Promise<unknown> {
    return withLease(`write:${this.budget}`, () => this.#write(name, input, fields), this.signal);
  }

  async #write(name: string, input: Variables, fields: string): Promise<unknown> {
    const inputType = `${name.charAt(0).toUpperCase()}${name.slice(1)}Input`;
    const mutation = `mutation ($input: ${inputType}!) { ${name}(input: $input) { ${fields} } }`;
    const schema = z.object({ [name]: z.looseObject({}) });
    const budget = await this.#requireBudget();
    const recent = (budget?.writes ?? []).filter((time) => time.getTime() > Date.now() - HOUR_MS);
    if (recent[0] && recent.length >= WRITES_AN_HOUR)
      throw rateLimited(new Date(recent[0].getTime() + HOUR_MS));
    await pauseUntil((recent.at(-1)?.getTime() ?? 0) + WRITE_GAP_MS, this.signal);
    await requireLeases();
    try {
      const answer = await this.#send(
        mutation,
        { input },
        (data) => schema.parse(data),
        budget?.refusals ?? 0,
      );
      await this.#record({ refusals: 0 });
      return answer[name];
    } finally {
      await this.#record({ writes: [...recent, new Date()] });
    }
  }

  async #send<Result>(
    document: string,
    variables: Variables,
    parse: (data: unknown) => Result,
    earlierRefusals: number,
  ) {
    this.signal?.throwIfAborted();
    let response: Response | undefined;
    // Octokit hides the headers of a success, and they hold the rate limit.
    const fetchGraphql = async (_url: string, init: RequestInit) => {
      const signal = AbortSignal.any([
        AbortSignal.timeout(ANSWER_TIMEOUT_MS),
        ...(this.signal ? [this.signal] : []),
      ]);
      response = await fetch(settings().github.graphqlUrl, { ...init, signal, cache: "no-store" });
      return response;
    };
    let result: Result;
    try {
      const headers = { authorization: `bearer ${this.token}`, "user-agent": "vetboard" };
      result = parse(await graphql(document, { ...variables, headers, request: { fetch: fetchGraphql } }));
    } catch (error) {
      this.signal?.throwIfAborted();
      const failure = classify(error, { response, earlierRefusals });
      const { retryAt } = failure.details;
      if (retryAt)
        await this.#record({ ...limitIn(response), blockedUntil: retryAt, refusals: earlierRefusals + 1 });
      throw failure;
    }
    await this.#record(limitIn(response));
    return result;
  }

  async #requireBudget() {
    const budget = this.budget === null ? null : await findBudget(this.budget);
    const until = [budget?.blockedUntil, budget?.remaining === 0 ? budget.resetAt : null];
    const blocked = until.find((time) => time && time.getTime() > Date.now());
    if (blocked) throw rateLimited(blocked);
    // Refusals from long ago say nothing about how long to wait now.
    const isForgiven = (budget?.blockedUntil?.getTime() ?? 0) < Date.now() - HOUR_MS;
    return budget && isForgiven ? { ...budget, refusals: 0 } : budget;
  }

  async #record(changes: Parameters<typeof saveBudget>[1]): Promise<void> {
    if (this.budget !== null) await saveBudget(this.budget, changes);
  }
}

function limitIn(response: Response | undefined) {
  const remaining = Number.parseInt(response?.headers.get("x-ratelimit-remaining") ?? "", 10);
  const reset = Number.parseInt(response?.headers.get("x-ratelimit-reset") ?? "", 10);
  return Number.isNaN(remaining + reset)
    ? { remaining: null, resetAt: null }
    : { remaining, resetAt: new Date(reset * 1000) };
}

export const hasServerToken = (): boolean => settings().github.token !== undefined;

export function serverGithub(signal?: AbortSignal): Github {
  const { token } = settings().github;
  if (!token)
    throw new AppError(
      "unavailable",
      "GITHUB_TOKEN is not set, and GitHub's API answers nobody without one.",
    );
  return new Github(token, SERVER_BUDGET, signal);
}

export function ownerAndName(repository: string): { owner: string; name: string } {
  const [owner = "", name = ""] = repository.split("/");
  return { owner, name };
}
