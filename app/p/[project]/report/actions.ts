"use server";

import { leaveFor, runAction } from "@/app/_support/action";
import type { FormState } from "@/components/ui/action-form";
import { countOf } from "@/components/ui/format";
import { choosePredictor } from "@/lib/report/choose-predictor";
import { drawAudit } from "@/lib/report/draw-audit";
import { publishReport, withdrawPublication } from "@/lib/report/publish-report";

export async function drawMore(_: FormState, form: FormData) {
  return runAction(
    form,
    (caller, fields) => drawAudit(caller, fields.project, fields),
    ({ size }) => `Drew ${countOf(size, "finding")}.`,
  );
}

export async function savePredictor(_: FormState, form: FormData) {
  return runAction(form, (caller, fields) => choosePredictor(caller, fields.project, fields), "Saved.");
}

export async function publish(_: FormState, form: FormData) {
  return runAction(form, async (caller, fields) =>
    leaveFor(`/published/${await publishReport(caller, fields.project, fields)}`),
  );
}

export async function withdraw(_: FormState, form: FormData) {
  return runAction(form, async (caller, fields) => {
    await withdrawPublication(caller, fields.project, fields);
    // The copy's own page is gone.
    if (fields.leaves) leaveFor(`/p/${fields.project}/report`);
  });
}
