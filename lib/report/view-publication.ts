// Publications are open to everyone, so nothing here checks a caller.
import { findPublication, findPublishedTable } from "@/lib/db/reports/publications";
import { AppError } from "@/lib/errors";
import { type PublishedReport, publicationId } from "./publish-report";
import { PUBLISHED_TABLES } from "./published-tables";

export type Publication = Awaited<ReturnType<typeof viewPublication>>;

const isId = (id: string) => publicationId.safeParse(id).success;

export async function viewPublication(id: string) {
  const publication = isId(id) ? await findPublication(id) : null;
  if (!publication) throw new AppError("not_found", "There is no such publication.");
  return { id, createdAt: publication.createdAt, report: publication.report as unknown as PublishedReport };
}

export async function downloadTable(id: string, name: string) {
  const text = isId(id) && Object.hasOwn(PUBLISHED_TABLES, name) ? await findPublishedTable(id, name) : null;
  if (text === null) throw new AppError("not_found", "There is no such table.");
  return { fileName: name, contentType: "text/csv", text };
}
