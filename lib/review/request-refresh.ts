import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import { firstInPeriod } from "@/lib/db/engine/leases";
import type { FindingRow } from "@/lib/db/findings/findings";
import type { ProjectWithTracker } from "@/lib/db/projects/projects";
import { hasServerToken } from "@/lib/github/client";

const REFRESH_EVERY_SECONDS = 5 * 60;

export async function requestRefresh(project: ProjectWithTracker, finding: FindingRow): Promise<void> {
  const isOnTracker = finding.tracker === project.tracker?.name && finding.issueState !== "gone";
  if (!isOnTracker || !hasServerToken()) return;
  await transaction(async () => {
    if (await firstInPeriod(`refresh:${finding.id}`, REFRESH_EVERY_SECONDS))
      await enqueue("refresh", finding.id);
  });
}
