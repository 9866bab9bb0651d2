"use server";

import { leaveFor, runAction } from "@/app/_support/action";
import type { FormState } from "@/components/ui/action-form";
import { runsPath } from "@/components/ui/paths";
import { changeDefaultBranch } from "@/lib/ingest/runs/change-default-branch";
import { removeCreated } from "@/lib/ingest/runs/remove-created";

export async function saveDefaultBranch(_: FormState, form: FormData) {
  return runAction(form, (caller, fields) => changeDefaultBranch(caller, fields.project, fields), "Saved.");
}

export async function removeRunFindings(_: FormState, form: FormData) {
  return runAction(form, async (caller, fields) => {
    const removed = await removeCreated(caller, fields.project, fields);
    leaveFor(runsPath(fields.project, { removed }));
  });
}
