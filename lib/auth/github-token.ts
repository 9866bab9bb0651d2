import { symmetricDecrypt, symmetricEncrypt } from "better-auth/crypto";
import { z } from "zod";
import { requireLeases, withLease } from "@/lib/db/engine/leases";
import { updateGithubAccount } from "@/lib/db/people/reviewers";
import { GithubError } from "@/lib/github/failure";
import { auth } from "./auth";

/** A token this close to its end might not last for a read and two writes. */
const RENEW_AHEAD_MS = 60_000;

/** GitHub refuses with HTTP 200 and an `error`. An outage has a status, or no body at all. */
const refusal = z.object({ error: z.string(), status: z.undefined().optional() });

/**
 * The reviewer's own token, renewed if it has expired. Null when they have none that can be read.
 * better-auth's `getAccessToken` is not used, since it reports an outage as it does a revoked token.
 */
export function githubTokenOf(userId: string, { renew = false } = {}): Promise<string | null> {
  // GitHub honours a refresh token once, so two renewals at a time would sign the reviewer out.
  return withLease(`token:${userId}`, async () => {
    const { internalAdapter, socialProviders, secretConfig: key } = await auth().$context;
    const accounts = await internalAdapter.findAccounts(userId);
    const account = accounts.find(({ providerId }) => providerId === "github");
    if (!account) return null;
    // After VETBOARD_SECRET has changed, only a new sign-in helps.
    const decrypt = async (data?: string | null) =>
      data ? symmetricDecrypt({ key, data }).catch(() => null) : null;
    const encrypt = async (data?: string) => (data ? symmetricEncrypt({ key, data }) : null);

    if (renew) await updateGithubAccount(account.id, { accessTokenExpiresAt: new Date(1) });
    const hasExpired =
      renew || (account.accessTokenExpiresAt?.getTime() ?? Infinity) < Date.now() + RENEW_AHEAD_MS;
    const refreshToken = hasExpired && (await decrypt(account.refreshToken));
    const provider = socialProviders.find(({ id }) => id === "github");
    if (refreshToken) await requireLeases();
    const tokens = refreshToken && (await provider?.refreshAccessToken?.(refreshToken).catch(nullIfRefused));
    if (!tokens) return decrypt(account.accessToken);

    await updateGithubAccount(account.id, {
      accessToken: await encrypt(tokens.accessToken),
      refreshToken: await encrypt(tokens.refreshToken),
      accessTokenExpiresAt: tokens.accessTokenExpiresAt ?? null,
      refreshTokenExpiresAt: tokens.refreshTokenExpiresAt ?? null,
    });
    return tokens.accessToken ?? null;
  });
}

function nullIfRefused(error: unknown): null {
  if (refusal.safeParse(error).success) return null;
  throw new GithubError("no-answer", "GitHub gave no usable answer when asked to renew a token.");
}
