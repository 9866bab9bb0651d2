"use server";

import { leaveFor, runAction } from "@/app/_support/action";
import type { FormState } from "@/components/ui/action-form";
import { loadSample } from "@/lib/ingest/sample/load-sample";
import { startTrackerImport } from "@/lib/sync/import-tracker";

export async function openSample(_: FormState, form: FormData) {
  return runAction(form, async (caller) => leaveFor(`/p/${await loadSample(caller)}/review`));
}

export async function importTracker(_: FormState, form: FormData) {
  return runAction(form, async (caller, { source = "", project, public: confirmed }) => {
    const request = { source, slug: project.trim() || undefined, confirmsPublic: confirmed === "true" };
    const { slug, isOneIssue } = await startTrackerImport(caller, request);
    leaveFor(`/p/${slug}${isOneIssue ? "?imported=issue" : ""}`);
  });
}
