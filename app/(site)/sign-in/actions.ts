"use server";

import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { runAction } from "@/app/_support/action";
import type { FormState } from "@/components/ui/action-form";
import { redeemLoginLink } from "@/lib/accounts/login-links";
import { lacksPassword, setPassword, signInByPassword } from "@/lib/accounts/passwords";
import { returnPath } from "@/lib/accounts/return-path";
import { beginGithubSignIn, endSession, startLocalSession } from "@/lib/auth/sessions";
import { acceptInvitation } from "@/lib/projects/invitations";

export async function signInWithGithub(_: FormState, form: FormData) {
  return runAction(form, async (_caller, { returnTo }) =>
    redirect(await beginGithubSignIn(returnPath(returnTo), await headers())),
  );
}

export async function signInWithPassword(_: FormState, form: FormData) {
  return runAction(form, async (_caller, fields) => {
    await signInByPassword(fields, await headers());
    redirect(returnPath(fields.returnTo));
  });
}

export async function signInWithLink(_: FormState, form: FormData) {
  return runAction(form, async (_caller, { secret = "", returnTo }) => {
    await startLocalSession(await redeemLoginLink(secret), await headers(), { isByLink: true });
    redirect(returnPath(returnTo));
  });
}

export async function joinProject(_: FormState, form: FormData) {
  return runAction(form, async (caller, { secret = "", name, password, repeated }) => {
    const { reviewer, slug } = await acceptInvitation(caller, secret, name, { password, repeated });
    if (!caller.reviewer) await startLocalSession(reviewer, await headers(), { isByLink: true });
    redirect(`/p/${slug}/review`);
  });
}

export async function signOut(_: FormState, form: FormData) {
  return runAction(form, async (caller, { anyway }) => {
    if (!anyway && (await lacksPassword(caller))) redirect("/account/sign-out");
    await endSession(await headers());
    redirect("/");
  });
}

export async function savePasswordAndSignOut(_: FormState, form: FormData) {
  return runAction(form, async (caller, fields) => {
    await setPassword(caller, fields, await headers());
    await endSession(await headers());
    redirect("/");
  });
}
