import type { IncomingMessage } from "node:http";
import type { z } from "zod";
import type { RateKind } from "@/lib/accounts/limit-rate";
import type { Caller } from "@/lib/auth/sessions";
import type { Fields, ListFields } from "@/lib/fields";

type Method = "GET" | "POST" | "PUT" | "DELETE";

type ParamsOf<Path> = Path extends `${string}/:${infer Rest}`
  ? Rest extends `${infer Name}/${string}`
    ? Name | ParamsOf<Rest>
    : Rest
  : never;

type Call<Param extends string> = Record<Param, string> & {
  caller: Caller;
  query: Fields;
  /** The query again, with every value of a repeated filter. */
  filters: ListFields;
  headers: Headers;
  request: IncomingMessage;
};

/** For the OpenAPI document. `query` and `body` are the very schemas that check the request. A text is a media type. */
export type Description = {
  summary: string;
  query?: z.ZodObject;
  /** What each means, by its name. */
  headers?: Record<string, string>;
  body?: z.ZodType | string;
  answer?: z.ZodType | string;
  /** That of the answer, if not 200. */
  status?: number;
  /** When it answers 204, though it has an `answer`. */
  emptyWhen?: string;
};

type Handling<Param extends string> = {
  /** Returns a value to send as JSON, a response, or nothing for 204. */
  handle(call: Call<Param>): Promise<unknown>;
  /** A limit that it counts against, besides the one on all requests. */
  costs?: RateKind;
  /** Opens it, or some queries of it, to a token that is limited to CI. Anywhere else that is a stranger. */
  forCi?: true | ((query: Fields) => boolean);
  /** Only a described route is promised to programs. */
  describe?: Description;
};

export type Route = Handling<never> & { method: Method; path: string };

/** Each `:name` in the path reaches `handle` under that name. */
export const route = <Path extends string>(
  method: Method,
  path: Path,
  handling: Handling<ParamsOf<Path>>,
): Route => ({ method, path, ...handling });
