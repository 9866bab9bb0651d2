import { refresh } from "next/cache";
import { headers } from "next/headers";
import { redirect, unstable_rethrow } from "next/navigation";
import type { FormState } from "@/components/ui/action-form";
import { HiddenFromStranger } from "@/lib/accounts/access";
import { explainFailure } from "@/lib/accounts/check-health";
import { limitCaller } from "@/lib/accounts/limit-rate";
import { type Caller, identifySession } from "@/lib/auth/sessions";
import type { Fields } from "@/lib/fields";

/** `project` is the hidden field that names a form's project. */
type Work<Result> = (caller: Caller, fields: Fields & { project: string }) => Promise<Result>;

/**
 * Runs a form's use case for the signed-in person. An API token opens no form.
 * On success it shows `message`, and any text that `work` returns as a secret to copy.
 */
export async function runAction<Result>(
  form: FormData,
  work: Work<Result>,
  message?: string | ((result: Result) => string),
): Promise<FormState> {
  const texts = [...form].filter((entry): entry is [string, string] => typeof entry[1] === "string");
  try {
    const requestHeaders = await headers();
    const caller = await identifySession(requestHeaders);
    await limitCaller(caller, requestHeaders);
    const result = await work(caller, { project: "", ...Object.fromEntries(texts) });
    refresh();
    return {
      message: typeof message === "function" ? message(result) : message,
      secret: typeof result === "string" ? result : undefined,
    };
  } catch (error) {
    // A redirect travels as an exception.
    unstable_rethrow(error);
    const failure = await explainFailure(error);
    const code = error instanceof HiddenFromStranger ? "unauthenticated" : failure.code;
    return { error: { code, message: failure.message } };
  }
}

/** A plain redirect would leave the browser its old pages, so that Back showed things as they were before the change. */
export function leaveFor(path: string): never {
  refresh();
  redirect(path);
}
