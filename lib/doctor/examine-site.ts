import { type Caller, requireAccess, requireOwner } from "@/lib/accounts/access";
import { siteUrl } from "@/lib/accounts/site-url";
import { allProjects, type TrackerRow } from "@/lib/db/projects/projects";
import { AppError } from "@/lib/errors";
import { hasServerToken, serverGithub } from "@/lib/github/client";
import { fetchUser, fetchViewer } from "@/lib/github/users";
import { settings } from "@/lib/settings";
import { requireTracker } from "@/lib/sync/confirm-tracker";
import { type Check, failed, passed, tryGithub, warning } from "./check";
import { checkPushes, checkReads, checkRepository } from "./check-reads";
import { checkAddress, checkSignIn } from "./check-site";
import { checkWrites } from "./check-writes";

/** With `issue`, writes are tried there, and taken back. Without it, nothing is written to GitHub. */
export async function* examineSite(
  caller: Caller,
  { slug, issue }: { slug?: string; issue?: number },
): AsyncGenerator<Check> {
  requireOwner(caller);
  const { databaseUrl, dataDir } = settings();
  yield passed(
    "Database",
    databaseUrl ? "The Postgres server answers, and is up to date." : `Embedded, in ${dataDir}.`,
  );
  const trackers = await trackersToCheck(caller, slug, issue);
  const url = await siteUrl();
  yield await checkAddress(url);
  yield await checkSignIn(url);

  const token = await checkToken(trackers.length > 0);
  yield token;
  if (trackers.length === 0)
    yield warning("Tracker", "No project is tied to one.", "“vetboard import OWNER/REPO” ties one.");
  if (token.outcome !== "ok") return;
  const github = serverGithub();
  for (const tracker of trackers) {
    const repository = await checkRepository(github, tracker);
    yield repository;
    if (repository.outcome === "failed") continue;
    yield* checkReads(github, tracker);
    yield* await checkPushes(tracker);
    if (issue !== undefined) yield* checkWrites(github, { tracker: tracker.name, number: issue });
  }
}

async function trackersToCheck(caller: Caller, slug?: string, issue?: number): Promise<TrackerRow[]> {
  if (slug !== undefined) return [requireTracker((await requireAccess(caller, slug, "owner")).project)];
  const tied = (await allProjects()).filter(({ tracker, archivedAt }) => tracker && !archivedAt);
  if (issue !== undefined && tied.length === 0)
    throw new AppError("conflict", "--issue needs a tracker. “vetboard import OWNER/REPO” ties one.");
  if (issue !== undefined && tied.length > 1)
    throw new AppError(
      "invalid_input",
      `Say whose issue that is, with --project: ${tied.map((project) => project.slug).join(", ")}`,
    );
  return tied.map(requireTracker);
}

function checkToken(isNeeded: boolean): Promise<Check> {
  const name = "GITHUB_TOKEN";
  return tryGithub(name, async () => {
    if (!hasServerToken())
      return (isNeeded ? failed : warning)(
        name,
        "It is not set, so nothing can be read from GitHub.",
        "Set it to a personal access token.",
      );
    const github = serverGithub();
    const { login } = await fetchViewer(github);
    // An app's own account is not among the users.
    if (!login.endsWith("[bot]")) await fetchUser(github, login);
    return `It belongs to @${login}.`;
  });
}
