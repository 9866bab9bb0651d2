"use server";

import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { runAction } from "@/app/_support/action";
import type { FormState } from "@/components/ui/action-form";
import { redeemLoginLink } from "@/lib/accounts/login-links";
import { returnPath } from "@/lib/accounts/return-path";
import { beginGithubSignIn, endSession, startLocalSession } from "@/lib/auth/sessions";
import { acceptInvitation } from "@/lib/projects/invitations";

export async function signInWithGithub(_: FormState, form: FormData) {
  return runAction(form, async (_caller, { returnTo }) =>
    redirect(await beginGithubSignIn(returnPath(returnTo), await headers())),
  );
}

export async function signInWithLink(_: FormState, form: FormData) {
  return runAction(form, async (_caller, { secret = "" }) => {
    await startLocalSession(await redeemLoginLink(secret), await headers());
    redirect("/");
  });
}

export async function joinProject(_: FormState, form: FormData) {
  return runAction(form, async (caller, { secret = "", name }) => {
    const { reviewer, slug } = await acceptInvitation(caller, secret, name);
    if (!caller.reviewer) await startLocalSession(reviewer, await headers());
    redirect(`/p/${slug}/review`);
  });
}

export async function signOut(_: FormState, form: FormData) {
  return runAction(form, async () => {
    await endSession(await headers());
    redirect("/");
  });
}
