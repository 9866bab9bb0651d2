"use server";

import { refresh } from "next/cache";
import { leaveFor, runAction } from "@/app/_support/action";
import type { FormState } from "@/components/ui/action-form";
import { rulesPath } from "@/components/ui/paths";
import { makeRule } from "@/lib/projects/standing-rules/make-rule";
import { undoRule } from "@/lib/projects/standing-rules/undo-rule";

export async function makeStandingRule(_: FormState, form: FormData) {
  return runAction(form, async (caller, { project, countAlone, countOngoing, ...fields }) => {
    // If the count has changed, the refusal comes with the new one on the page.
    refresh();
    await makeRule(caller, project, {
      ...fields,
      expected: fields.isOngoing === "true" ? countOngoing : countAlone,
    });
    leaveFor(rulesPath(project));
  });
}

export async function undoStandingRule(_: FormState, form: FormData) {
  return runAction(form, (caller, { project, id = "" }) => undoRule(caller, project, id));
}
