import { findApiToken, findSession, setLinkOffer } from "@/lib/db/people/credentials";
import { ensureLocalUser, type Reviewer } from "@/lib/db/people/reviewers";
import { AppError } from "@/lib/errors";
import type { Role } from "@/lib/finding/role";
import { settings } from "@/lib/settings";
import { auth, verifiedSessionToken } from "./auth";

/** Who is asking. A stranger has no reviewer, and only an API token has a scope. */
export type Caller = {
  reviewer: Reviewer | null;
  sessionId?: string;
  scope?: { projectId: number | null; role: Role; isCi?: boolean };
  /** A token that is limited to CI is a stranger. Only the routes that are for CI act as this, its account. */
  ciJob?: Caller;
  /** The id of the local account from which this session signed in with GitHub, until they say what becomes of it. */
  linkOffer?: number;
};

/** A page cannot set cookies, so only a caller that can, and passes this, extends a session. */
type SetCookies = (cookies: string[]) => void;

export async function identify(headers: Headers, setCookies?: SetCookies): Promise<Caller> {
  const bearer = /^Bearer\s+(.*)$/i.exec(headers.get("authorization") ?? "")?.[1];
  if (bearer !== undefined) {
    const token = await findApiToken(bearer);
    if (!token) throw new AppError("unauthenticated", "That API token is not known, or was revoked.");
    const { reviewer, ...scope } = token;
    return scope.isCi ? { reviewer: null, scope, ciJob: { reviewer, scope } } : { reviewer, scope };
  }
  return identifySession(headers, setCookies);
}

/** better-auth verifies the cookie and extends the session. Its own lookup would be a fifth of a page's time. */
export async function identifySession(headers: Headers, setCookies?: SetCookies): Promise<Caller> {
  const token = await verifiedSessionToken(headers);
  const session = token && (await findSession(token));
  if (!session) return { reviewer: null };
  const { expiresIn, updateAge } = (await auth().$context).sessionConfig;
  if (setCookies && session.expiresAt.getTime() < Date.now() + (expiresIn - updateAge) * 1000) {
    const extended = await auth().api.getSession({ headers, returnHeaders: true });
    setCookies(extended.headers.getSetCookie());
  }
  return { reviewer: session.reviewer, sessionId: session.id, linkOffer: session.linkOffer ?? undefined };
}

/** A session that begins by a link can, for a short while, replace a forgotten password. */
export async function startLocalSession(
  reviewer: Reviewer,
  headers: Headers,
  { isByLink = false } = {},
): Promise<void> {
  await auth().api.startLocalSession({
    body: { userId: await ensureLocalUser(reviewer), isByLink },
    headers,
  });
}

export const offersGithubSignIn = (): boolean => settings().github.app !== undefined;

/** Returns the address on GitHub to send the browser to. */
export async function beginGithubSignIn(returnTo: string, headers: Headers): Promise<string> {
  if (!offersGithubSignIn())
    throw new AppError("unavailable", "Sign-in with GitHub is not set up on this site.");
  const errorCallbackURL = `/sign-in?${new URLSearchParams({ returnTo })}`;
  const body = { provider: "github", callbackURL: returnTo, errorCallbackURL };
  const { url } = await auth().api.signInSocial({ body, headers });
  if (!url) throw new AppError("unavailable", "Sign-in with GitHub could not be started.");
  return url;
}

/** A browser that arrives with a local session has shown that it holds both accounts, and is offered to link them. */
export async function finishGithubSignIn(request: Request): Promise<Response> {
  const { reviewer: earlier } = await identifySession(request.headers);
  const response = await auth().handler(request);
  if (!earlier || earlier.githubId !== null) return response;
  const cookie = response.headers.getSetCookie().map((line) => line.split(";")[0]);
  const token = await verifiedSessionToken(new Headers({ cookie: cookie.join("; ") }));
  if (!token) return response;
  await setLinkOffer(token, earlier.id);
  const returnTo = response.headers.get("location") ?? "/";
  response.headers.set("location", `/account/link?${new URLSearchParams({ returnTo })}`);
  return response;
}

export async function endSession(headers: Headers): Promise<void> {
  await auth().api.signOut({ headers });
}
