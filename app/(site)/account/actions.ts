"use server";

import { revalidatePath } from "next/cache";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { runAction } from "@/app/_support/action";
import type { FormState } from "@/components/ui/action-form";
import { createOwnToken, revokeOwnToken } from "@/lib/accounts/api-tokens";
import { issueLoginLink, revokeLoginLink } from "@/lib/accounts/login-links";
import { changeBoardVisibility, deleteAccount } from "@/lib/accounts/own-account";
import { setPassword } from "@/lib/accounts/passwords";

export async function saveBoardVisibility(_: FormState, form: FormData) {
  return runAction(form, changeBoardVisibility, "Saved.");
}

export async function savePassword(_: FormState, form: FormData) {
  const note = "The password is set, and you are signed out everywhere else.";
  return runAction(form, async (caller, fields) => setPassword(caller, fields, await headers()), note);
}

export async function createSignInLink(_: FormState, form: FormData) {
  const note = `Send it to ${form.get("account")} alone. It is shown only now.`;
  return runAction(form, issueLoginLink, note);
}

export async function revokeSignInLink(_: FormState, form: FormData) {
  return runAction(form, revokeLoginLink);
}

export async function createToken(_: FormState, form: FormData) {
  return runAction(form, createOwnToken, "It is shown only now.");
}

export async function revokeToken(_: FormState, form: FormData) {
  return runAction(form, revokeOwnToken);
}

export async function deleteOwnAccount(_: FormState, form: FormData) {
  return runAction(form, async (caller, fields) => {
    await deleteAccount(caller, fields);
    // The header still shows the name.
    revalidatePath("/", "layout");
    redirect("/");
  });
}
