// The process that `runInChild` starts.

import os from "node:os";
import { underLeases } from "@/lib/db/engine/leases";
import { openDatabase } from "@/lib/db/engine/open";
import { importSpooled } from "@/lib/ingest/uploads/import-spooled";
import { keepHeapLean } from "@/lib/lean-heap";
import { RECOMPUTE } from "@/lib/projects/consensus/recompute";
import { HEAVY_WORK, type HeavyWork } from "@/lib/projects/heavy-work";
import { runUnderLease } from "@/lib/projects/upkeep";
import { freezeReport } from "@/lib/report/publish-report";
import { takeSnapshots } from "@/lib/report/snapshots";
import { PREPARE } from "@/lib/review/prepare-findings";
import { indexInThreads } from "./index-in-threads";

const STANDARD_INPUT = 0;

const WORK: Record<HeavyWork, (projectId: number, argument: string) => Promise<void>> = {
  recompute: (projectId) => runUnderLease(RECOMPUTE, projectId),
  snapshot: takeSnapshots,
  publish: freezeReport,
  prepare: (projectId) => runUnderLease(PREPARE, projectId),
  index: indexInThreads,
  import: (_, ticket) => importSpooled(STANDARD_INPUT, JSON.parse(ticket)),
};

const [name, projectId, argument, leases] = process.argv.slice(2) as [HeavyWork, string, string, string];

os.setPriority(Math.max(os.getPriority(), HEAVY_WORK[name].niceness));
keepHeapLean();
// It must not outlive a parent that was killed.
process.once("disconnect", () => process.exit(1)).channel?.unref();

// Its parent goes on serving after a newer program has migrated, and so must this.
const close = await openDatabase({ migrates: false });
await underLeases(JSON.parse(leases), () => WORK[name](Number(projectId), argument)).finally(close);
