import { leanTransaction } from "@/lib/db/client";
import type { FindingRow } from "@/lib/db/findings";
import { enqueue } from "@/lib/db/jobs";
import { firstInPeriod } from "@/lib/db/leases";
import type { ProjectWithTracker } from "@/lib/db/projects";
import { hasServerToken } from "@/lib/github/client";
import { isOnTracker } from "./confirm-tracker";

const REFRESH_EVERY_SECONDS = 5 * 60;

export async function requestRefresh(project: ProjectWithTracker, finding: FindingRow): Promise<void> {
  if (!isOnTracker(project.tracker, finding) || !hasServerToken()) return;
  await leanTransaction(async () => {
    if (await firstInPeriod(`refresh:${finding.id}`, REFRESH_EVERY_SECONDS))
      await enqueue("refresh", finding.id);
  });
}
