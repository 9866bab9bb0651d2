"use server";

import { revalidatePath } from "next/cache";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { runAction } from "@/app/_support/action";
import type { FormState } from "@/components/ui/action-form";
import { returnPath } from "@/lib/accounts/return-path";
import { startLocalSession } from "@/lib/auth/sessions";
import { declineLink, linkAccounts } from "@/lib/sync/link/link-accounts";

function goOn(returnTo: string | undefined): never {
  // The header still shows the offer.
  revalidatePath("/", "layout");
  redirect(returnPath(returnTo));
}

export async function acceptLink(_: FormState, form: FormData) {
  return runAction(form, async (caller, fields) => {
    await linkAccounts(caller, fields);
    goOn(fields.returnTo);
  });
}

export async function keepApart(_: FormState, form: FormData) {
  return runAction(form, async (caller, { stay, returnTo }) => {
    const local = await declineLink(caller);
    if (stay === "local") await startLocalSession(local, await headers());
    goOn(returnTo);
  });
}
