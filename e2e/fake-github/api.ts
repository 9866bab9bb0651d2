// The GraphQL endpoint: tokens, limits and planned failures around GitHub's published schema.
import fs from "node:fs";
import {
  buildClientSchema,
  type DocumentNode,
  execute,
  type GraphQLError,
  getOperationAST,
  parse,
  validate,
} from "graphql";
import { LRUCache } from "lru-cache";
import { costOf } from "./cost";
import { type Answer, FAILURES, type Failure, graphqlError } from "./failures";
import { queries } from "./graph";
import { mutations } from "./mutations";
import { missingScope } from "./scopes";
import { type User, World } from "./world";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const POINTS_AN_HOUR = 5_000;
const WRITES_A_MINUTE = 80;
const WRITES_AN_HOUR = 500;

// Read as a file, since the package's entry point builds a second copy of the schema.
const schemaFile = new URL("../../node_modules/@octokit/graphql-schema/schema.json", import.meta.url);
const schema = buildClientSchema(JSON.parse(fs.readFileSync(schemaFile, "utf8")), { assumeValid: true });

/** The same few queries come thousands of times. */
const checkedQueries = new LRUCache<string, { document: DocumentNode; errors: readonly GraphQLError[] }>({
  max: 100,
  memoMethod: (query) => {
    const document = parse(query);
    return { document, errors: validate(schema, document) };
  },
});

type ApiRequest = {
  /** A query's name, such as `Issues`, or a mutation's field, such as `addReaction`. */
  operation: string;
  isWrite: boolean;
  login: string;
  variables: Record<string, unknown>;
  at: number;
  /** Why GitHub refused it, if no planned failure came first. */
  refusal?: string;
};

type When = {
  /** An operation, or a test of the request. Any request by default. */
  on?: string | ((request: ApiRequest) => boolean);
  /** How many such requests go through first. */
  after?: number;
  times?: number;
};

export class Api extends World {
  /** Every request that had a valid token, oldest first. */
  readonly requests: ApiRequest[] = [];
  /** Enterprise Server has rate limits off by default, and then sends no such headers. */
  hasRateLimits = true;
  readonly #planned: ({ failure: Failure } & Required<When>)[] = [];
  readonly #points = new Map<User, { remaining: number; resetAt: number }>();

  get writes(): ApiRequest[] {
    return this.requests.filter(({ isWrite }) => isWrite);
  }

  /** Plans a failure. A function can also do something while the request is in flight. */
  fail(failure: keyof typeof FAILURES | Failure, { on = () => true, after = 0, times = 1 }: When = {}): void {
    this.#planned.push({
      failure: typeof failure === "string" ? FAILURES[failure] : failure,
      on,
      after,
      times,
    });
  }

  /** Forgets the planned failures. */
  recover(): void {
    this.#planned.length = 0;
  }

  /** The hour's points, which all of a user's tokens share. */
  pointsOf(user: User) {
    const points = this.#points.get(user);
    if (points && points.resetAt > Date.now()) return points;
    const fresh = { remaining: POINTS_AN_HOUR, resetAt: Math.ceil((Date.now() + HOUR_MS) / 1000) * 1000 };
    this.#points.set(user, fresh);
    return fresh;
  }

  async answer(authorization: string, body: string): Promise<Answer | null> {
    const token = this.tokens.get(authorization.replace(/^(?:bearer|token) /i, ""));
    if (!token || token.expiresAt <= Date.now()) return { status: 401, body: { message: "Bad credentials" } };
    const { query, variables = {} } = JSON.parse(body);
    const { document, errors } = checkedQueries.memo(query);
    const definition = getOperationAST(document);
    if (!definition || errors.length > 0) return { body: { errors } };

    const isWrite = definition.operation === "mutation";
    const [field] = definition.selectionSet.selections;
    const operation = (isWrite && field?.kind === "Field" ? field : definition).name?.value ?? "";
    const request: ApiRequest = { operation, isWrite, login: token.user.login, variables, at: Date.now() };
    this.requests.push(request);

    const points = this.pointsOf(token.user);
    const proper = async (): Promise<Answer> => {
      const scopeProblem = missingScope(schema, document, token.scopes);
      if (scopeProblem) return graphqlError("INSUFFICIENT_SCOPES", scopeProblem);
      const cost = costOf(definition, variables);
      if (cost.problem) return graphqlError("EXCESSIVE_PAGINATION", cost.problem);
      if (this.hasRateLimits && cost.points > points.remaining)
        return graphqlError("RATE_LIMITED", "API rate limit exceeded for user.");
      if (isWrite && this.#writesTooFast(request))
        return graphqlError("UNPROCESSABLE", "was submitted too quickly");
      points.remaining -= cost.points;
      const result = await execute({
        schema,
        document,
        rootValue: isWrite ? mutations : queries,
        contextValue: {
          world: this,
          viewer: token.user,
          token,
          usesLegacyIds: this.requests.length % 2 === 0,
        },
        variableValues: variables,
      });
      request.refusal = result.errors?.[0]?.message;
      const typed = result.errors?.map((error) => ({ ...error.originalError, ...error.toJSON() }));
      return { body: { data: result.data, errors: typed } };
    };

    const answer = await this.#failureFor(request)(proper);
    if (!answer || !this.hasRateLimits) return answer;
    const limit = {
      "x-ratelimit-remaining": String(points.remaining),
      "x-ratelimit-reset": String(points.resetAt / 1000),
    };
    return { ...answer, headers: { ...limit, ...answer.headers } };
  }

  #failureFor(request: ApiRequest): Failure {
    const due = this.#planned
      .filter(
        ({ on, times }) => times > 0 && (typeof on === "string" ? on === request.operation : on(request)),
      )
      .filter((plan) => plan.after-- <= 0);
    if (!due[0]) return (proper) => proper();
    due[0].times--;
    return due[0].failure;
  }

  #writesTooFast({ login, at }: ApiRequest): boolean {
    const own = this.writes.filter((write) => write.login === login);
    const within = (period: number) => own.filter((write) => write.at > at - period).length;
    return within(MINUTE_MS) > WRITES_A_MINUTE || within(HOUR_MS) > WRITES_AN_HOUR;
  }
}
