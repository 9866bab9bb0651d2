import { createHmac, timingSafeEqual } from "node:crypto";
import { parseCookies } from "better-auth/cookies";
import { findApiToken } from "@/lib/db/people/credentials";
import { ensureLocalUser, findSession, type Reviewer } from "@/lib/db/people/reviewers";
import { AppError } from "@/lib/errors";
import type { Role } from "@/lib/finding/role";
import { settings } from "@/lib/settings";
import { auth } from "./auth";

/** Who is asking. A stranger has no reviewer, and only an API token has a scope. */
export type Caller = { reviewer: Reviewer | null; scope?: { projectId: number | null; role: Role } };

/** A page cannot set cookies, so only a caller that can, and passes this, extends a session. */
type SetCookies = (cookies: string[]) => void;

export async function identify(headers: Headers, setCookies?: SetCookies): Promise<Caller> {
  const bearer = /^Bearer\s+(.*)$/i.exec(headers.get("authorization") ?? "")?.[1];
  if (bearer !== undefined) {
    const token = await findApiToken(bearer);
    if (!token) throw new AppError("unauthenticated", "That API token is not known, or was revoked.");
    const { reviewer, ...scope } = token;
    return { reviewer, scope };
  }
  return identifySession(headers, setCookies);
}

/** One query, where better-auth's own check takes three and much more time. */
export async function identifySession(headers: Headers, setCookies?: SetCookies): Promise<Caller> {
  const token = await signedSessionToken(headers);
  const session = token && (await findSession(token));
  if (!session) return { reviewer: null };
  const { expiresAt, ...reviewer } = session;
  const { expiresIn, updateAge } = (await auth().$context).sessionConfig;
  if (setCookies && expiresAt.getTime() < Date.now() + (expiresIn - updateAge) * 1000) {
    const extended = await auth().api.getSession({ headers, returnHeaders: true });
    setCookies(extended.headers.getSetCookie());
  }
  return { reviewer };
}

async function signedSessionToken(headers: Headers): Promise<string | undefined> {
  const cookies = headers.get("cookie");
  if (cookies === null) return undefined;
  const { authCookies, secret } = await auth().$context;
  const given = Buffer.from(parseCookies(cookies).get(authCookies.sessionToken.name) ?? "");
  const [token = ""] = given.toString().split(".");
  const signed = Buffer.from(`${token}.${createHmac("sha256", secret).update(token).digest("base64")}`);
  return given.length === signed.length && timingSafeEqual(given, signed) ? token : undefined;
}

export async function startLocalSession(reviewer: Reviewer, headers: Headers): Promise<void> {
  await auth().api.startLocalSession({ body: { userId: await ensureLocalUser(reviewer) }, headers });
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

export const finishGithubSignIn = (request: Request): Promise<Response> => auth().handler(request);

export async function endSession(headers: Headers): Promise<void> {
  await auth().api.signOut({ headers });
}
