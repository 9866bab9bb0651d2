import { messageOf } from "@/lib/errors";
import { acceptsClientSecret } from "@/lib/github/oauth-app";
import { settings } from "@/lib/settings";
import { type Check, failed, passed, tryGithub, warning } from "./check";

const ANSWER_TIMEOUT_MS = 10_000;

/** `siteUrl` is where links lead. */
export async function checkAddress(siteUrl: string): Promise<Check> {
  const name = "Public address";
  const { publicUrl } = settings();
  if (!publicUrl) {
    return warning(
      name,
      `VETBOARD_URL is not set, so links lead to ${siteUrl}.`,
      "For other people to use the site, set it to the address that they open.",
    );
  }
  const problem = await askForHealth(publicUrl);
  if (!problem) return passed(name, `${publicUrl} answers.`);
  return failed(
    name,
    `${publicUrl}/api/health ${problem}`,
    "Start “vetboard serve”, and check that VETBOARD_URL is the exact address at which its proxy serves it.",
  );
}

async function askForHealth(siteUrl: string): Promise<string | null> {
  try {
    const signal = AbortSignal.timeout(ANSWER_TIMEOUT_MS);
    const response = await fetch(`${siteUrl}/api/health`, { redirect: "manual", signal });
    const location = response.headers.get("location");
    if (location) return `redirects to ${location}.`;
    if (!response.ok) return `answers ${response.status}.`;
    return (await response.text()).includes('"status":"ok"')
      ? null
      : "is answered by something other than Vetboard.";
  } catch (error) {
    return `cannot be reached: ${messageOf((error as Error).cause ?? error)}.`;
  }
}

export function checkSignIn(siteUrl: string): Promise<Check> {
  const name = "Sign-in with GitHub";
  const { app } = settings().github;
  return tryGithub(name, async () => {
    if (!app)
      return warning(
        name,
        "It is not set up, so no vote becomes a reaction.",
        "To offer it, set GITHUB_CLIENT_ID and GITHUB_CLIENT_SECRET.",
      );
    if (await acceptsClientSecret(app))
      return `GitHub knows the app. Its callback URL must be ${siteUrl}/api/auth/callback/github.`;
    return failed(
      name,
      "GitHub rejects GITHUB_CLIENT_ID or GITHUB_CLIENT_SECRET.",
      "Copy the client id from the app's page on GitHub, and generate a new secret there.",
    );
  });
}
