import { randomBytes } from "node:crypto";
import type http from "node:http";
import { ADDRESS_HEADER, limitRate } from "@/lib/accounts/limit-rate";
import { AppError } from "@/lib/errors";
import { settings } from "@/lib/settings";
import { refuse } from "./api/send";
import { clientAddress } from "./client-address";

export type Mode = "production" | "development";

export function secure(request: http.IncomingMessage, response: http.ServerResponse, mode: Mode): void {
  // Next's development tools evaluate code and inject styles.
  const [scripts, styles] = mode === "development" ? [" 'unsafe-eval'", " 'unsafe-inline'"] : ["", ""];
  const policy = [
    "default-src 'self'",
    `script-src 'self' 'nonce-${randomBytes(16).toString("base64")}' 'strict-dynamic'${scripts}`,
    `style-src 'self'${styles}`,
    "object-src 'none'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
    // Browsers also apply this to the redirect that follows the sign-in form.
    `form-action 'self' ${new URL(settings().github.serverUrl).origin}`,
  ].join("; ");
  // Next reads the nonce for its own scripts from the request.
  request.headers["content-security-policy"] = policy;
  response.setHeader("content-security-policy", policy);
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("referrer-policy", "same-origin");
}

/** False when the request has been refused: its path is malformed, or its address is over the limit. */
export async function admit(request: http.IncomingMessage, response: http.ServerResponse): Promise<boolean> {
  const address = clientAddress(
    request.socket.remoteAddress ?? "",
    request.headers["x-forwarded-for"]?.toString(),
  );
  request.headers[ADDRESS_HEADER] = address ?? "";
  try {
    const path = decodeURIComponent(request.url?.split("?")[0] ?? "");
    if (address !== null && !path.startsWith("/_next/static/")) await limitRate(address);
    return true;
  } catch (error) {
    const refusal =
      error instanceof URIError
        ? new AppError("invalid_input", "The path has a % that encodes nothing.")
        : error;
    // With the database down, the request itself will say so.
    if (!(refusal instanceof AppError)) return true;
    refuse(response, refusal);
    return false;
  }
}
