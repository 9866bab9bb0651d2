import { prepared } from "@/lib/db/engine/prepared";
import { reused } from "@/lib/db/engine/reuse";
import { hasManyFindings } from "@/lib/db/projects/size";

type Progress = { findings: number; settled: number };

export async function projectProgress(projectId: number): Promise<Progress> {
  const count = async () => {
    const [row] = await prepared<Progress>`
      SELECT count(*)::int AS findings, (count(*) FILTER (WHERE status IN ('crowd', 'expert')))::int AS settled
      FROM "Finding" WHERE "projectId" = ${projectId} AND admission = 'accepted'`;
    return row ?? { findings: 0, settled: 0 };
  };
  return (await hasManyFindings(projectId)) ? reused(["progress", projectId], count) : count();
}
