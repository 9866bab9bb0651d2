import { type Caller, requireOwner } from "@/lib/accounts/access";
import { allNamesOf, findProject, type ProjectWithTracker } from "@/lib/db/projects/projects";
import { findSourceTracker } from "@/lib/db/trackers/trackers";
import { AppError } from "@/lib/errors";
import { parseTrackerPath, type TrackerAddress } from "@/lib/finding/issue";
import { storable } from "@/lib/finding/text";
import { serverGithub } from "@/lib/github/client";
import { isMissing } from "@/lib/github/failure";
import { fetchIssue } from "@/lib/github/issues";
import { findRepository } from "@/lib/github/repository";
import { IssueImporter } from "@/lib/ingest/issues/issue-importer";
import { loggingImport } from "@/lib/ingest/log-import";
import { addNote } from "@/lib/ingest/summary";
import { targetProject } from "@/lib/ingest/target-project";
import { recomputeConsensus } from "@/lib/projects/consensus/recompute";
import { settings } from "@/lib/settings";
import { type SweepOptions, sweepTracker } from "./sweep-tracker";
import { requestSync } from "./sync-project";
import { takeIssues } from "./take-issues";
import { resumeTie, tieTracker } from "./tie-tracker";

type TrackerImport = { source: string; slug?: string; confirmsPublic: boolean };

/** Reads `OWNER/REPO` or a URL. The URL's host, github.com or the configured one, is never called. */
function parseTrackerSource(source: string): TrackerAddress {
  const url = URL.parse(source.trim().replace(/^(?=(?:www\.)?github\.com\/)/, "https://"));
  const { serverUrl } = settings().github;
  if (url && ![new URL(serverUrl).host, "github.com"].includes(url.host.replace(/^www\./, ""))) {
    throw new AppError(
      "invalid_input",
      `It is not an address on ${serverUrl}. GITHUB_SERVER_URL names another GitHub.`,
    );
  }
  const address = parseTrackerPath(url ? url.pathname.slice(1) : source.trim());
  if (!address)
    throw new AppError("invalid_input", "Name a tracker as OWNER/REPO, or give its URL or an issue's.");
  return address;
}

/** Imports here and now, and returns the project's name. */
export async function importTracker(
  caller: Caller,
  request: TrackerImport,
  options: SweepOptions = {},
): Promise<string> {
  const { project, tracker, single, notes, importerId } = await prepareImport(caller, request);
  for (const note of notes) if (options.summary) addNote(options.summary, note);
  if (single) await storeIssue(project, tracker, single, { ...options, importerId });
  else await sweepTracker(project.id, { ...options, importerId });
  await recomputeConsensus(project.id);
  return project.slug;
}

/** Leaves a whole tracker to a job, and says where it goes. */
export async function startTrackerImport(caller: Caller, request: TrackerImport) {
  const { project, tracker, single, importerId } = await prepareImport(caller, request);
  if (single) await storeIssue(project, tracker, single, { importerId });
  else await requestSync(caller, project.slug);
  return { slug: project.slug, isOneIssue: single !== null };
}

async function readSingleIssue(tracker: string, number: number) {
  const readAt = new Date();
  const issue = await fetchIssue(serverGithub(), { tracker, number }).catch((error) => {
    if (!isMissing(error, "issue")) throw error;
    throw new AppError("not_found", `${tracker} has no issue #${number}.`, { cause: error });
  });
  return { issue, readAt };
}

async function storeIssue(
  project: ProjectWithTracker,
  tracker: string,
  { issue, readAt }: Awaited<ReturnType<typeof readSingleIssue>>,
  { summary, importerId }: SweepOptions & { importerId: number },
) {
  const importer = new IssueImporter(project, summary);
  await loggingImport({ projectId: project.id, actorId: importerId }, importer.summary, async () => {
    await takeIssues(importer, project, tracker, [issue], readAt);
    await importer.finish();
  });
}

/** A whole tracker is tied to its project. One issue ties nothing, or the next sweep would bring all the others. */
async function prepareImport(caller: Caller, { source, slug: given, confirmsPublic }: TrackerImport) {
  const owner = requireOwner(caller);
  const [slug] = given === undefined ? [] : await allNamesOf(storable(given).trim());
  const { tracker: name, number } = parseTrackerSource(source);
  const repository = await findRepository(serverGithub(), name);
  if (!repository)
    throw new AppError("not_found", `GitHub has no repository ${name} that GITHUB_TOKEN can read.`);
  const tie = await resumeTie(name, repository, slug);
  const tracker = tie?.name ?? name;
  // Read first, so that a wrong number leaves no empty project behind.
  const single = number === null ? null : await readSingleIssue(tracker, number);

  const target = { slug: slug ?? tie?.slug ?? (await slugFor(name)), confirmsPublic };
  const isNew = !(await findProject({ slug: target.slug }));
  // An Enterprise Server can keep even its public repositories from outsiders. A tie has settled the question.
  const mayBeClosed = settings().github.isEnterprise && !tie;
  const project = await targetProject(caller, target, { isPublic: !repository.isPrivate && !mayBeClosed });
  if (!tie && !single) await tieTracker(project, name, repository, owner.id);

  const notes = [
    isNew &&
      slug === undefined &&
      project.slug !== shortName(name) &&
      `${name} went into the new project “${project.slug}”. --project chooses another.`,
    isNew &&
      !project.isPublic &&
      !repository.isPrivate &&
      `“${project.slug}” is private, since outsiders may be unable to read ${name} on this Enterprise Server. If anyone may read it, make the project public in its settings, or pass --public when you first import.`,
    single &&
      !tie &&
      `One issue ties nothing, so votes on it stay here. To keep them in step with GitHub, import ${name}.`,
  ].filter((note) => typeof note === "string");
  return { project, tracker, single, notes, importerId: owner.id };
}

const shortName = (tracker: string): string => tracker.slice(tracker.indexOf("/") + 1);

/** A project that merely shares the name is left alone. One that has findings from this tracker is the one meant. */
async function slugFor(tracker: string): Promise<string> {
  const fullName = tracker.replace("/", "-").slice(0, 90);
  for (let attempt = /^[a-z\d]/.test(shortName(tracker)) ? 0 : 1; ; attempt++) {
    const slug = [shortName(tracker), fullName][attempt] ?? `${fullName}-${attempt}`;
    const taken = await findProject({ slug });
    if (!taken || (!taken.tracker && (await findSourceTracker(taken.id, tracker)))) return slug;
  }
}
