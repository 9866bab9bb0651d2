// The process that `runHeavyWork` starts.
import os from "node:os";
import { openDatabase } from "@/lib/db/engine/open";
import { keepHeapLean } from "@/lib/lean-heap";
import { recomputeConsensus } from "@/lib/projects/consensus/recompute";
import { HEAVY_WORK, type HeavyWork } from "@/lib/projects/heavy-work";
import { freezeReport } from "@/lib/report/publish-report";
import { takeSnapshots } from "@/lib/report/snapshots";
import { prepareFindings } from "@/lib/review/prepare-findings";

const WORK: Record<HeavyWork, (projectId: number, argument: string) => Promise<void>> = {
  refit: recomputeConsensus,
  snapshot: takeSnapshots,
  publish: freezeReport,
  prepare: prepareFindings,
};

const [name, projectId, argument] = process.argv.slice(2) as [HeavyWork, string, string];

os.setPriority(Math.max(os.getPriority(), HEAVY_WORK[name].niceness));
keepHeapLean();
// It must not outlive a parent that was killed.
process.once("disconnect", () => process.exit(1)).channel?.unref();

const close = await openDatabase();
await WORK[name](Number(projectId), argument).finally(close);
