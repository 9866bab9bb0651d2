import { refresh } from "next/cache";
import { headers } from "next/headers";
import { unstable_rethrow } from "next/navigation";
import type { FormState } from "@/components/ui/action-form";
import { explainFailure } from "@/lib/accounts/check-health";
import { limitCaller } from "@/lib/accounts/limit-rate";
import { type Caller, identifySession } from "@/lib/auth/sessions";
import type { Fields } from "@/lib/fields";

/** `project` is the hidden field that names a form's project. */
type Work = (caller: Caller, fields: Fields & { project: string }) => Promise<unknown>;

/**
 * Runs a form's use case for the signed-in person. An API token opens no form.
 * On success it shows `message`, and any text that `work` returns as a secret to copy.
 */
export async function runAction(form: FormData, work: Work, message?: string): Promise<FormState> {
  const texts = [...form].filter((entry): entry is [string, string] => typeof entry[1] === "string");
  try {
    const requestHeaders = await headers();
    const caller = await identifySession(requestHeaders);
    await limitCaller(caller, requestHeaders);
    const result = await work(caller, { project: "", ...Object.fromEntries(texts) });
    refresh();
    return { message, secret: typeof result === "string" ? result : undefined };
  } catch (error) {
    // A redirect travels as an exception.
    unstable_rethrow(error);
    const failure = await explainFailure(error);
    return { error: { code: failure.code, message: failure.message } };
  }
}
