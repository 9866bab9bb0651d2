// The ways in which GitHub is known to answer badly. Each takes the function that gives the proper answer.

export type Answer = { status?: number; headers?: Record<string, string>; body: unknown };
/** Null drops the connection. */
export type Failure = (proper: () => Promise<Answer>) => Answer | null | Promise<Answer | null>;

const SECONDARY = "You have exceeded a secondary rate limit. Please wait a few minutes before you try again.";

export const graphqlError = (type: string | undefined, message: string): Answer => ({
  body: { errors: [{ type, message }] },
});

const instead =
  (answer: Answer | null): Failure =>
  () =>
    answer;

/** The request is carried out, and only its answer is lost. */
const afterwards =
  (answer: Answer | null): Failure =>
  async (proper) => {
    await proper();
    return answer;
  };

const BAD_GATEWAY = {
  status: 502,
  body: { data: null, errors: [{ message: "Something went wrong while executing your query." }] },
};

/** The data looks whole, but every list of reactions has lost its entries. */
export const withoutReactions = ({ body }: Answer): object =>
  JSON.parse(JSON.stringify(body, (key, value) => (key === "reactions" ? { ...value, nodes: [] } : value)));

export const FAILURES = {
  /** Points may still be left, as the headers say. */
  primaryLimit: instead({
    body: { data: null, errors: [{ type: "RATE_LIMITED", message: "API rate limit exceeded for user." }] },
  }),
  primaryLimitWithoutData: instead(graphqlError("RATE_LIMIT", "API rate limit already exceeded for user.")),
  secondaryLimit: instead({ status: 403, headers: { "retry-after": "30" }, body: { message: SECONDARY } }),
  secondaryLimitAsSuccess: instead(graphqlError(undefined, SECONDARY)),
  creationThrottle: instead(graphqlError("UNPROCESSABLE", "was submitted too quickly")),
  badGateway: instead(BAD_GATEWAY),
  badGatewayAfterSuccess: afterwards(BAD_GATEWAY),
  gatewayTimeout: instead({
    status: 504,
    headers: { "content-type": "text/html" },
    body: "<html><title>Unicorn!</title></html>",
  }),
  droppedConnection: instead(null),
  droppedAfterSuccess: afterwards(null),
  emptyBody: afterwards({ body: "" }),
  truncatedBody: async (proper) => ({ body: JSON.stringify((await proper()).body).slice(0, -5) }),
  partialData: async (proper) => {
    const errors = [
      { type: "RESOURCE_LIMITS_EXCEEDED", message: "Resource limits for this query exceeded." },
    ];
    return { body: { ...withoutReactions(await proper()), errors } };
  },
} satisfies Record<string, Failure>;
