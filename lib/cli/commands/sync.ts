import type { Command } from "commander";
import { asOwner } from "@/lib/cli/as-owner";
import { chooseProject } from "@/lib/cli/choose-project";
import { EXIT_FAILED, tell } from "@/lib/cli/output";
import { printSummary } from "@/lib/cli/print-summary";
import { withProgress } from "@/lib/cli/progress";
import { emptySummary } from "@/lib/ingest/summary";
import { syncProject } from "@/lib/sync/sync-project";

export function addSync(program: Command): void {
  program
    .command("sync")
    .description("make one full round with GitHub, then exit")
    .option("--project <name>", "may be left out when there is only one")
    .action((_options, command: Command) =>
      asOwner(async (owner) => {
        const slug = await chooseProject(owner, command);
        const summary = emptySummary();
        const stillWaiting = await withProgress(slug, (onProgress) =>
          syncProject(owner, slug, { summary, onProgress }),
        );
        for (const cause of stillWaiting) tell(cause);
        printSummary(summary, {});
        if (stillWaiting.length > 0) process.exitCode = EXIT_FAILED;
      }),
    );
}
