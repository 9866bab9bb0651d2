import { z } from "zod";
import { messageOf } from "@/lib/errors";
import { settings } from "@/lib/settings";
import { ANSWER_TIMEOUT_MS } from "./client";
import { GithubError } from "./failure";

const refusal = z.object({ error: z.string() });

/** Offers a code that was never issued. GitHub looks at the app's id and secret before it looks at the code. */
export async function acceptsClientSecret(app: { clientId: string; clientSecret: string }): Promise<boolean> {
  try {
    const response = await fetch(`${settings().github.serverUrl}/login/oauth/access_token`, {
      method: "POST",
      headers: { accept: "application/json" },
      body: new URLSearchParams({ client_id: app.clientId, client_secret: app.clientSecret, code: "none" }),
      signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS),
    });
    if (response.status === 404) return false;
    return refusal.parse(await response.json()).error !== "incorrect_client_credentials";
  } catch (error) {
    throw new GithubError("no-answer", `GitHub gave no usable answer (${messageOf(error).slice(0, 100)}).`);
  }
}
