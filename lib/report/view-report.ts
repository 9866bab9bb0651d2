import { type Caller, requireAccess } from "@/lib/accounts/access";
import { listPublications } from "@/lib/db/reports/publications";
import { currentReport } from "./snapshots";

export type ProjectReport = Awaited<ReturnType<typeof viewReport>>;

/** It withholds nothing, so it is for maintainers. */
export async function viewReport(caller: Caller, slug: string) {
  const { project } = await requireAccess(caller, slug, "maintainer");
  const { computedAt, data } = await currentReport(project);
  return {
    project: { slug, isPublic: project.isPublic, isSample: project.isSample, auditSize: project.auditSize },
    computedAt,
    ...data,
    publications: await listPublications(project.id),
  };
}
