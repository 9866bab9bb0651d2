import { type Caller, requireAccess } from "@/lib/accounts/access";
import { sum } from "@/lib/consensus/vectors";
import { listModels } from "@/lib/db/reports/models";
import { listPublications } from "@/lib/db/reports/publications";
import { viewRounds } from "./compute/audit";
import { currentReport } from "./snapshots";

export type ProjectReport = Awaited<ReturnType<typeof viewReport>>;

/** It withholds nothing, so it is for maintainers. */
export async function viewReport(caller: Caller, slug: string) {
  const { project } = await requireAccess(caller, slug, "maintainer", "to read");
  const { computedAt, data } = await currentReport(project);
  const rounds = await viewRounds(project);
  const auditSize = Math.max(project.auditSize, sum(rounds.map(({ drawn }) => drawn)));
  return {
    project: {
      slug,
      isPublic: project.isPublic,
      isSample: project.isSample,
      isArchived: project.archivedAt !== null,
      auditSize,
    },
    computedAt,
    ...data,
    rounds,
    models: (await listModels(project)).map(({ id, ...model }) => ({
      ...model,
      isPredictor: id === project.predictorId,
    })),
    publications: await listPublications(project.id),
  };
}
