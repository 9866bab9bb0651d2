import type { Command } from "commander";
import { asOwner } from "@/lib/cli/as-owner";
import { tell } from "@/lib/cli/output";
import { untilStopped } from "@/lib/cli/until-stopped";
import { startJobs } from "@/lib/jobs/start-jobs";
import { log } from "@/lib/log";

export function addWorker(program: Command): void {
  program
    .command("worker")
    .description("run the jobs, and no web app")
    .action(() =>
      asOwner(async () => {
        const stopped = untilStopped();
        // pg-boss leaves one unhandled when the database is away as a job ends. In `serve`, Next logs it.
        process.on("unhandledRejection", (err) => log.error({ err }, "A background step failed."));
        const stopJobs = await startJobs();
        tell("The worker is running.");
        await stopped;
        await stopJobs();
      }),
    );
}
