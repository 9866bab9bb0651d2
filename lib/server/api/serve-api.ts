import type { IncomingMessage, ServerResponse } from "node:http";
import compression from "compression";
import Router from "find-my-way";
import { explainFailure } from "@/lib/accounts/check-health";
import { limitCaller } from "@/lib/accounts/limit-rate";
import { requireVoter } from "@/lib/accounts/voter";
import { identify } from "@/lib/auth/sessions";
import { groupBy } from "@/lib/collections";
import { AppError } from "@/lib/errors";
import { type Fields, givenFields, type ListFields } from "@/lib/fields";
import { listFields, unknownNames } from "@/lib/finding/filters";
import { clip } from "@/lib/finding/text";
import { VOTER_HEADER } from "@/lib/page-headers";
import { settings } from "@/lib/settings";
import { PUBLIC_ROUTES } from "./public-routes";
import type { Route } from "./route";
import { refuse, send } from "./send";
import { SITE_ROUTES } from "./site-routes";

export const ROUTES = [...PUBLIC_ROUTES, ...SITE_ROUTES];

const router = Router({
  ignoreTrailingSlash: true,
  querystringParser: (query) => new URLSearchParams(query),
});
for (const [path, routes] of groupBy(ROUTES, (route) => route.path)) router.on("GET", path, () => {}, routes);

// Every answer is text. The types are Express's, but it needs only Node's request and response.
const compress = compression({ filter: () => true }) as unknown as (
  ...args: [IncomingMessage, ServerResponse, () => void]
) => void;

/** False when the request is for a page. */
export async function serveApi(request: IncomingMessage, response: ServerResponse): Promise<boolean> {
  const match = router.find("GET", request.url ?? "");
  if (!match && !request.url?.startsWith("/api/")) return false;
  compress(request, response, () => {});
  response.setHeader("cache-control", "no-store");
  try {
    if (!match) throw new AppError("not_found", "There is no such route. /api/v1/openapi.json lists them.");
    const route = chooseByMethod(match.store, request, response);
    const search = match.searchParams as unknown as URLSearchParams;
    const given = { ...match.params, query: givenFields(search), filters: listFields(search) };
    nameUnknownFilters(route, given.query, response);
    await send(response, route && (await call(route, given, request, response)));
  } catch (error) {
    // A client may break off its upload or its download, which is no fault here.
    const hasLeft =
      error === request.errored || (error as NodeJS.ErrnoException).code === "ERR_STREAM_PREMATURE_CLOSE";
    if (hasLeft) return true;
    const refusal = await explainFailure(error, `${request.method} ${request.url?.split("?")[0]}`);
    if (!response.destroyed) refuse(response, refusal);
  }
  // A browser reads no answer until it has sent its whole upload.
  request.resume();
  return true;
}

/** Nothing for OPTIONS, which the header answers. */
function chooseByMethod(routes: Route[], { method }: IncomingMessage, response: ServerResponse) {
  const route = routes.find((offered) => offered.method === (method === "HEAD" ? "GET" : method));
  if (route) return route;
  const allowed = routes.map((offered) => offered.method).join(", ");
  response.setHeader("allow", `${allowed.replace("GET", "GET, HEAD")}, OPTIONS`);
  if (method !== "OPTIONS") throw new AppError("wrong_method", `This route takes ${allowed}, not ${method}.`);
}

/** Keeps the header far below the size that proxies refuse. */
const MOST_NAMED = 10;

/** In a header, since an export and an empty queue have no field for it. */
function nameUnknownFilters(route: Route | undefined, query: Fields, response: ServerResponse): void {
  const known = route?.describe?.query;
  const unknown = known && "not-path" in known.shape ? unknownNames(known, query) : [];
  const names = unknown.slice(0, MOST_NAMED).map((name) => encodeURIComponent(clip(name, 40).toWellFormed()));
  if (names.length > 0) response.setHeader("vetboard-unknown-filters", names.join(", "));
}

async function call(
  route: Route,
  given: { query: Fields; filters: ListFields },
  request: IncomingMessage,
  response: ServerResponse,
) {
  const headers = new Headers(request.headers as Record<string, string>);
  const identified = await identify(headers, (cookies) => response.appendHeader("set-cookie", cookies));
  const isForCi = typeof route.forCi === "function" ? route.forCi(given.query) : route.forCi;
  const caller = (isForCi && identified.ciJob) || identified;
  if (!caller.scope && route.method !== "GET") requireOwnOrigin(headers);
  requireVoter(caller, headers.get(VOTER_HEADER));
  await limitCaller(caller, headers, route.costs);
  return route.handle({ ...given, caller, headers, request });
}

/** A browser sends its cookies with a request that another site made, and names that site. */
function requireOwnOrigin(headers: Headers): void {
  const origin = headers.get("origin");
  if (origin === null || origin === settings().publicUrl || URL.parse(origin)?.host === headers.get("host"))
    return;
  throw new AppError("forbidden", "The request came from another site.");
}
