"use server";

import { runAction } from "@/app/_support/action";
import type { FormState } from "@/components/ui/action-form";
import { markInboxRead } from "@/lib/review/inbox";

export async function markAllRead(_: FormState, form: FormData) {
  return runAction(form, markInboxRead);
}
