// Publications are open to everyone. A caller matters only for what they may do with one.
import type { Caller } from "@/lib/accounts/access";
import { readableProjects } from "@/lib/accounts/readable-projects";
import { siteUrl } from "@/lib/accounts/site-url";
import { findPublication, findPublishedTable } from "@/lib/db/reports/publications";
import { AppError } from "@/lib/errors";
import { cite } from "./citation";
import { publicationId } from "./publish-report";
import { FIRST_TABLES, PUBLISHED_TABLES } from "./published-tables";
import type { PublishedReport } from "./stored-report";

export type Publication = Awaited<ReturnType<typeof viewPublication>>;

const isId = (id: string) => publicationId.safeParse(id).success;

export async function viewPublication(id: string, caller: Caller = { reviewer: null }) {
  const publication = isId(id) ? await findPublication(id) : null;
  if (!publication) throw new AppError("not_found", "There is no such publication.");
  const { createdAt, project } = publication;
  const report = publication.report as unknown as PublishedReport;
  const { authors = [], licence = null } = report.about ?? {};
  const title = report.about?.title || `Report on ${report.project.slug}`;
  const isMaintainer = (await readableProjects(caller)).some(
    ({ slug, role }) => slug === project.slug && role === "maintainer",
  );
  return {
    id,
    createdAt,
    title,
    report,
    tables: report.tables ?? FIRST_TABLES,
    citation: cite({ id, title, authors, licence, createdAt, url: `${await siteUrl()}/published/${id}` }),
    /** The project from which the caller may withdraw it. */
    maintained: isMaintainer ? project.slug : null,
  };
}

export async function downloadTable(id: string, name: string) {
  const text = isId(id) && Object.hasOwn(PUBLISHED_TABLES, name) ? await findPublishedTable(id, name) : null;
  if (text === null) throw new AppError("not_found", "There is no such table.");
  return { fileName: name, contentType: "text/csv", text };
}
