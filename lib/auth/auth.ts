import { type BetterAuthPlugin, betterAuth } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { createAuthEndpoint } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import { nextCookies } from "better-auth/next-js";
import { type GenericOAuthConfig, genericOAuth } from "better-auth/plugins/generic-oauth";
import { z } from "zod";
import { connection, perConnection } from "@/lib/db/engine/connection";
import { claimGithubReviewer, findGithubAccount } from "@/lib/db/people/reviewers";
import { retryPushesOf } from "@/lib/db/trackers/pushes";
import { Github } from "@/lib/github/client";
import { fetchViewer } from "@/lib/github/users";
import { log } from "@/lib/log";
import { DEFAULT_URL, settings } from "@/lib/settings";
import { siteSecret } from "./secret";

const SESSION_SECONDS = 30 * 24 * 3600;

/** Starts a session for a local account, once a link has proved who it is. It has no HTTP route. */
const localSessions = {
  id: "local-sessions",
  endpoints: {
    startLocalSession: createAuthEndpoint.serverOnly(
      { method: "POST", body: z.object({ userId: z.string(), isByLink: z.boolean().default(false) }) },
      async (context) => {
        const { internalAdapter } = context.context;
        const user = await internalAdapter.findUserById(context.body.userId);
        if (!user) throw context.error("NOT_FOUND");
        const { isByLink } = context.body;
        const session = await internalAdapter.createSession(user.id, false, { isByLink });
        await setSessionCookie(context, { user, session });
      },
    ),
  },
} satisfies BetterAuthPlugin;

// better-auth's own GitHub provider cannot be pointed at Enterprise Server.
function githubProviders(): GenericOAuthConfig[] {
  const { app, serverUrl } = settings().github;
  if (!app) return [];
  return [
    {
      providerId: "github",
      ...app,
      authorizationUrl: `${serverUrl}/login/oauth/authorize`,
      tokenUrl: `${serverUrl}/login/oauth/access_token`,
      // The least with which an OAuth app can react. A GitHub App ignores it.
      scopes: ["public_repo"],
      overrideUserInfo: true,
      getUserInfo: async ({ accessToken = "" }) => {
        // Null sends the browser back to the sign-in page, where a throw would leave it on a blank one.
        const viewer = await fetchViewer(new Github(accessToken, null)).catch((err) =>
          log.warn({ err }, "A sign-in failed."),
        );
        if (!viewer) return null;
        const { githubId, login } = viewer;
        // better-auth needs an address. Vetboard never asks for the real one.
        return { id: githubId, name: login, email: `${githubId}@github.invalid`, emailVerified: false };
      },
    },
  ];
}

async function claimReviewer({ userId }: { userId: string }): Promise<void> {
  const account = await findGithubAccount(userId);
  if (!account) return;
  const reviewer = await claimGithubReviewer(userId, {
    githubId: Number(account.accountId),
    login: account.user.name,
  });
  await retryPushesOf(reviewer.id);
}

function createAuth() {
  const baseURL = settings().publicUrl ?? DEFAULT_URL;
  return betterAuth({
    baseURL,
    secret: siteSecret(),
    database: prismaAdapter(connection().prisma, { provider: "postgresql" }),
    session: {
      expiresIn: SESSION_SECONDS,
      additionalFields: { isByLink: { type: "boolean", required: false, input: false } },
    },
    emailAndPassword: { enabled: true, disableSignUp: true },
    account: { encryptOAuthTokens: true, accountLinking: { enabled: false } },
    databaseHooks: { session: { create: { after: claimReviewer } } },
    // These two would hand a GitHub token to the browser.
    disabledPaths: ["/get-access-token", "/refresh-token"],
    onAPIError: { errorURL: "/sign-in" },
    advanced: { cookiePrefix: "vetboard", useSecureCookies: baseURL.startsWith("https:") },
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    logger: { level: "error", log: (_level, message) => log.warn(message) },
    plugins: [genericOAuth({ config: githubProviders() }), localSessions, nextCookies()],
  });
}

export const auth = perConnection(createAuth);

const readSessionCookie = createAuthEndpoint.serverOnly({ method: "GET" }, ({ context, getSignedCookie }) =>
  getSignedCookie(context.authCookies.sessionToken.name, context.secret),
);

/** The token in the session cookie, if better-auth finds its signature good. */
export const verifiedSessionToken = async (headers: Headers): Promise<string | null> =>
  (await readSessionCookie({ headers, context: await auth().$context })) || null;
