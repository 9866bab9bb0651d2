import { z } from "zod";
import type { Caller } from "@/lib/accounts/access";
import { deleteProjectIfEmpty, findProject } from "@/lib/db/projects/projects";
import type { Run } from "@/lib/finding/run";
import type { SuppliedSource } from "@/lib/finding/supplied-source";
import { storable } from "@/lib/finding/text";
import { mergeProfiles, type Profile } from "@/lib/formats/coverage/profile";
import { type ImportFile, readFile } from "@/lib/formats/read-file";
import { joinRuns } from "@/lib/formats/sarif/join-runs";
import { namedFiles } from "@/lib/formats/sarif/named-files";
import { type CodeOrigin, readSarifLog } from "@/lib/formats/sarif/read-log";
import { validate } from "@/lib/validate";
import { applyCoverage } from "./apply-coverage";
import { IssueImporter } from "./issues/issue-importer";
import { storeRun } from "./runs/import-results";
import { notesOnSource } from "./source/notes-on-source";
import { addFailure, addNote, type ImportSummary } from "./summary";
import { requireImportAccess, type Target, targetProject } from "./target-project";

/** A form sends a field that was left empty. */
const optionalField = (pattern: RegExp, error: string) =>
  z
    .string()
    .trim()
    .max(300)
    .refine((text) => text === "" || pattern.test(text), error)
    .transform((text) => pattern.exec(text)?.[1])
    .optional();

/** The code that a SARIF log or a coverage profile is about. */
export const codeOptions = z.object({
  repository: optionalField(
    /^(?:(?:https?:\/\/[^/]+|github\.com)\/)?([\w-]+\/[\w.-]+?)(?:\.git)?\/?$/,
    "Write it as OWNER/REPO.",
  ).describe("OWNER/REPO, for a SARIF log or a coverage profile"),
  commit: optionalField(/^([\da-f]{7,64})$/i, "Give the commit's hash, not a branch or a tag.").describe(
    "The hash of the commit that was analyzed",
  ),
  branch: optionalField(/^(?:refs\/heads\/)?([^\p{Cc}\s*]+)$/u, "That is not the name of a branch.").describe(
    "The branch that was analyzed. It outranks the log's. With neither, a run is on the default branch",
  ),
});

type Origin = Omit<CodeOrigin, "source"> & { source?: SuppliedSource };

export type RunOptions = {
  branch?: string;
  /** The runs looked at only part of the code, so they close nothing. */
  isPartial?: boolean;
  /** Is told the id of each run, as soon as it has one. */
  onRun?: (runId: number) => void;
};

/**
 * A bad item is reported in the summary, and the rest go in. An imported file ties the project to no tracker.
 * `source` is not a folder's name, so that no request can name one on the server.
 */
export async function importFiles(
  caller: Caller,
  target: Target & Origin & RunOptions,
  files: Iterable<ImportFile>,
  givenSummary?: ImportSummary,
): Promise<ImportSummary> {
  await requireImportAccess(caller, target.slug);
  const { repository, commit } = validate(codeOptions, target);
  const origin = { repository, commit: commit?.toLowerCase(), source: target.source };
  const isNew = !(await findProject({ slug: storable(target.slug).trim() }));
  const project = await targetProject(caller, target);
  const issues = new IssueImporter(project, givenSummary);
  const { summary } = issues;

  const logs: Run[][] = [];
  const profiles: Profile[] = [];
  for (const file of files) {
    for await (const entry of readFile(file)) {
      if (entry.outcome === "profile") {
        profiles.push(entry.profile);
        if (entry.note) addNote(summary, entry.note);
      } else if (entry.outcome === "sarif") {
        const { runs, skipped, failed } = await readLog(entry.log, entry.place, origin);
        logs.push(runs);
        summary.skipped += skipped;
        for (const failure of failed) addFailure(summary, failure);
      } else {
        await issues.add(entry);
      }
    }
  }
  await issues.finish();
  for (const run of joinRuns(logs)) {
    await storeRun(project, { ...run, source: origin.source }, summary);
    for (const note of notesOnSource(run, origin.source !== undefined)) addNote(summary, note);
  }
  if (profiles.length > 0) await applyCoverage(project, mergeProfiles(profiles), origin, summary);
  // A wrong file must not leave an empty project behind.
  if (isNew && (summary.failed.length > 0 || profiles.length > 0)) await deleteProjectIfEmpty(project.id);
  return summary;
}

async function readLog(log: object, place: string, { source, ...origin }: Origin) {
  if (!source) return readSarifLog(log, place, origin);
  const { has } = source;
  const texts = await source.read(namedFiles(log, { repository: origin.repository ?? null, hasFile: has }));
  return readSarifLog(log, place, { ...origin, source: { has, texts } });
}
