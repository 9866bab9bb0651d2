// Sets a scene in the test's database.
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { ensureLocalReviewer } from "@/lib/db/people/reviewers";
import { setStanding } from "@/lib/db/projects/participants";
import { findProject } from "@/lib/db/projects/projects";
import { importFiles } from "@/lib/ingest/import-files";
import { fileOf, jsonLines, restIssues } from "./issues";

export const STRANGER = { reviewer: null };

/** Imports a file's text, or records as JSON Lines, as the owner. */
export async function importInto(slug, content, { isPublic = false } = {}) {
  const file = fileOf(Array.isArray(content) ? jsonLines(content) : content);
  return importFiles(await ownerCaller(), { slug, confirmsPublic: isPublic }, [file]);
}

export const findingsOf = (slug) =>
  db().finding.findMany({ where: { project: { slug } }, orderBy: [{ number: "asc" }, { serial: "asc" }] });

/** Makes a local account in a project, and returns it as a caller. */
export async function memberOf(slug, name, role = "reviewer") {
  const reviewer = await ensureLocalReviewer(name);
  await setStanding((await findProject({ slug })).id, reviewer.id, { role });
  return { reviewer };
}

/** A project with findings. `member` makes a local account in it, and returns it as a caller. */
export async function makeProject({ slug = "depot", issues = restIssues(3), isPublic = false } = {}) {
  await importInto(slug, issues, { isPublic });
  const project = await findProject({ slug });
  const member = (name, role = "reviewer") => memberOf(slug, name, role);
  const ids = (await findingsOf(slug)).map(({ id }) => id);
  return { slug, project, ids, member, owner: await ownerCaller() };
}
