// The process that `runHeavyWork` starts. Its arguments are the work's name and a project's id.
import os from "node:os";
import { openDatabase } from "@/lib/db/open";
import { keepHeapLean } from "@/lib/lean-heap";
import { HEAVY_WORK, type HeavyWork } from "./heavy-work";

const [name, projectId] = process.argv.slice(2);
const { run, niceness } = HEAVY_WORK[name as HeavyWork];

os.setPriority(Math.max(os.getPriority(), niceness));
keepHeapLean();
// It must not outlive a parent that was killed.
process.once("disconnect", () => process.exit(1)).channel?.unref();

const close = await openDatabase();
await run(Number(projectId)).finally(close);
