import { z } from "zod";
import type { Caller } from "@/lib/accounts/access";
import { deleteProjectIfEmpty, findProject } from "@/lib/db/projects/projects";
import type { Run } from "@/lib/finding/run";
import { storable } from "@/lib/finding/text";
import { mergeProfiles, type Profile } from "@/lib/formats/coverage/profile";
import type { Keep } from "@/lib/formats/kept";
import { type ImportFile, readFile } from "@/lib/formats/read-file";
import { joinRuns } from "@/lib/formats/sarif/join-runs";
import { BRANCH_NAME } from "@/lib/formats/sarif/provenance";
import { type CodeOrigin, type LoggedRun, readSarifLog } from "@/lib/formats/sarif/read-log";
import { validate } from "@/lib/validate";
import { applyCoverage } from "./apply-coverage";
import { IssueImporter } from "./issues/issue-importer";
import { keepingOnDisk } from "./keeping-on-disk";
import { loggingImport } from "./log-import";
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
  branch: optionalField(BRANCH_NAME, "That is not the name of a branch.").describe(
    "The branch that was analyzed. It outranks the log's. With neither, a run is on the default branch",
  ),
});

export type ImportOptions = {
  /** The runs looked at only part of the code, so they close nothing. */
  isPartial?: boolean;
  /** Is told the id of each run, as soon as it has one. */
  onRun?: (runId: number) => void;
  /** Files with no finding and no run make no project. A command's do, since a script may go on to export it. */
  needsContent?: boolean;
};

/**
 * A bad item is reported in the summary, and the rest go in. An imported file ties the project to no tracker.
 * `source` is not a folder's name, so that no request can name one on the server.
 */
export async function importFiles(
  caller: Caller,
  target: Target & CodeOrigin & ImportOptions,
  files: Iterable<ImportFile>,
  givenSummary?: ImportSummary,
): Promise<ImportSummary> {
  await requireImportAccess(caller, target.slug);
  const { repository, commit, branch } = validate(codeOptions, target);
  const origin = { repository, commit: commit?.toLowerCase(), branch, source: target.source };
  const isNew = !(await findProject({ slug: storable(target.slug).trim() }));
  const project = await targetProject(caller, target);
  const issues = new IssueImporter(project, givenSummary);
  const { summary } = issues;
  const senderId = caller.reviewer?.id;

  await loggingImport({ projectId: project.id, actorId: senderId ?? null }, summary, async () => {
    const profiles = await keepingOnDisk(async (keep) => {
      const { logs, profiles, lacksLog } = await readEntries(files, issues, origin, keep);
      for (const logged of joinRuns(logs)) {
        // A log that could not be read may be the rest of this run.
        const run: Run = { ...logged, gap: target.isPartial ? "partial" : lacksLog ? "failed" : logged.gap };
        await storeRun(project, run, { summary, senderId, onRun: target.onRun });
        for (const note of notesOnSource(run)) addNote(summary, note);
      }
      return profiles;
    });
    if (profiles.length > 0) await applyCoverage(project, mergeProfiles(profiles), origin, summary);
  });
  // A wrong file must not leave an empty project behind.
  const mayBeWrong = target.needsContent || summary.failed.length > 0 || summary.coverage !== undefined;
  if (isNew && mayBeWrong && (await deleteProjectIfEmpty(project.id)) && target.needsContent)
    addNote(summary, `The files gave no finding and no run, so the project “${project.slug}” was not made.`);
  return summary;
}

const MAY_BE_LOG = /\.(?:sarif|json)$/i;

/** Issues are stored as they come. Logs and profiles wait for the others of their kind. */
async function readEntries(
  files: Iterable<ImportFile>,
  issues: IssueImporter,
  origin: CodeOrigin,
  keep: Keep,
) {
  const { summary } = issues;
  const logs: LoggedRun[][] = [];
  const profiles: Profile[] = [];
  let lacksLog = false;
  for (const file of files) {
    for await (const entry of readFile(file, keep)) {
      if (entry.outcome === "profile") {
        profiles.push(entry.profile);
        if (entry.note) addNote(summary, entry.note);
      } else if (entry.outcome === "sarif") {
        const { runs, skipped, failed } = await readSarifLog(entry.log, entry.place, origin, keep);
        logs.push(runs);
        lacksLog ||= runs.length === 0 && failed.length > 0;
        summary.skipped += skipped;
        for (const failure of failed) addFailure(summary, failure);
      } else {
        lacksLog ||= entry.outcome === "failed" && MAY_BE_LOG.test(file.name);
        await issues.add(entry);
      }
    }
  }
  await issues.finish();
  return { logs, profiles, lacksLog };
}
