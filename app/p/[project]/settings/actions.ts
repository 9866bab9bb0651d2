"use server";

import { leaveFor, runAction } from "@/app/_support/action";
import type { FormState } from "@/components/ui/action-form";
import { acceptFindings } from "@/lib/ingest/issues/waiting-findings";
import { archiveProject, unarchiveProject } from "@/lib/projects/archive-project";
import * as project from "@/lib/projects/change-project";
import { changeGuidelines, changeTags, changeWording } from "@/lib/projects/change-question";
import { deleteWholeProject } from "@/lib/projects/delete-project";
import { createInvitation, revokeInvitation } from "@/lib/projects/invitations";
import { addGithubMember, changeMember } from "@/lib/projects/members";
import { adoptAllPathRules } from "@/lib/projects/path-rules";
import { renameProject } from "@/lib/projects/rename-project";
import { turnWritesOff, turnWritesOn } from "@/lib/sync/labels/switch-writes";
import { resumeWrites } from "@/lib/sync/resume-writes";
import { requestSync } from "@/lib/sync/sync-project";
import { untieTracker } from "@/lib/sync/untie-tracker";

const SAVED = "Saved.";

export async function saveVisibility(_: FormState, form: FormData) {
  return runAction(form, (caller, fields) => project.changeVisibility(caller, fields.project, fields), SAVED);
}

export async function saveSourceSharing(_: FormState, form: FormData) {
  return runAction(
    form,
    (caller, fields) => project.changeSourceSharing(caller, fields.project, fields),
    SAVED,
  );
}

export async function adoptPathRules(_: FormState, form: FormData) {
  return runAction(form, (caller, fields) => adoptAllPathRules(caller, fields.project));
}

export async function saveRules(_: FormState, form: FormData) {
  return runAction(form, (caller, fields) => project.changeRules(caller, fields.project, fields), SAVED);
}

export async function saveWording(_: FormState, form: FormData) {
  return runAction(form, (caller, fields) => changeWording(caller, fields.project, fields), SAVED);
}

export async function saveTags(_: FormState, form: FormData) {
  return runAction(form, (caller, fields) => changeTags(caller, fields.project, fields), SAVED);
}

export async function saveGuidelines(_: FormState, form: FormData) {
  return runAction(form, (caller, fields) => changeGuidelines(caller, fields.project, fields), SAVED);
}

export async function savePrivateRepositories(_: FormState, form: FormData) {
  return runAction(
    form,
    (caller, fields) => project.allowPrivateRepositories(caller, fields.project, fields),
    SAVED,
  );
}

export async function rename(_: FormState, form: FormData) {
  return runAction(form, async (caller, fields) =>
    leaveFor(`/p/${await renameProject(caller, fields.project, fields)}/settings`),
  );
}

export async function archive(_: FormState, form: FormData) {
  return runAction(form, async (caller, fields) => {
    await archiveProject(caller, fields.project);
    leaveFor(`/p/${fields.project}`);
  });
}

export async function unarchive(_: FormState, form: FormData) {
  return runAction(form, (caller, fields) => unarchiveProject(caller, fields.project));
}

export async function deleteProject(_: FormState, form: FormData) {
  return runAction(form, async (caller, fields) => {
    await deleteWholeProject(caller, fields.project, fields);
    leaveFor("/?deleted=1");
  });
}

export async function saveMember(_: FormState, form: FormData) {
  return runAction(form, (caller, fields) => changeMember(caller, fields.project, fields), SAVED);
}

export async function addMember(_: FormState, form: FormData) {
  return runAction(form, (caller, fields) => addGithubMember(caller, fields.project, fields), "Added.");
}

export async function invite(_: FormState, form: FormData) {
  const note = "Send this link to one person. It is shown only now.";
  return runAction(form, (caller, fields) => createInvitation(caller, fields.project, fields), note);
}

export async function revokeInvite(_: FormState, form: FormData) {
  return runAction(form, (caller, fields) => revokeInvitation(caller, fields.project, fields));
}

export async function acceptHeld(_: FormState, form: FormData) {
  return runAction(form, (caller, fields) => acceptFindings(caller, fields.project, fields));
}

export async function syncNow(_: FormState, form: FormData) {
  return runAction(form, (caller, fields) => requestSync(caller, fields.project));
}

export async function startWrites(_: FormState, form: FormData) {
  return runAction(form, async (caller, fields) => {
    await turnWritesOn(caller, fields.project, fields);
    leaveFor(`/p/${fields.project}/settings`);
  });
}

export async function resumeAfterRestore(_: FormState, form: FormData) {
  return runAction(form, async (caller, fields) => {
    await resumeWrites(caller, fields.project, fields);
    leaveFor(`/p/${fields.project}/settings`);
  });
}

export async function stopWrites(_: FormState, form: FormData) {
  return runAction(form, (caller, fields) => turnWritesOff(caller, fields.project));
}

export async function untie(_: FormState, form: FormData) {
  return runAction(form, (caller, fields) => untieTracker(caller, fields.project, fields));
}
