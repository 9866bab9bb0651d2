import type { Command } from "commander";
import { asOwner } from "@/lib/cli/as-owner";
import { printSummary } from "@/lib/cli/print-summary";
import { withProgress } from "@/lib/cli/progress";
import { AppError } from "@/lib/errors";
import { scanCheckout } from "@/lib/ingest/runs/scan-checkout";
import { emptySummary } from "@/lib/ingest/summary";
import { DEFAULT_PROJECT } from "@/lib/ingest/target-project";

type Options = {
  project: string;
  public?: boolean;
  includeVendored?: boolean;
  includeGenerated?: boolean;
  json?: boolean;
};

export function addScan(program: Command): void {
  program
    .command("scan")
    .description("find loop-variable problems in a Go checkout, and import them")
    .argument("<dir>", "a folder of Go code; no Go toolchain is needed")
    .option("--project <name>", "made if needed", DEFAULT_PROJECT)
    .option("--public", "confirm that anyone may read this code; a new project is then public")
    .option("--include-vendored", "scan vendor folders too")
    .option("--include-generated", "scan generated files too")
    .option("--json", "print the counts as JSON")
    .action((folder: string, options: Options) =>
      asOwner(async (owner) => {
        const { project, includeVendored, includeGenerated } = options;
        const target = { slug: project, confirmsPublic: options.public ?? false };
        const summary = await withProgress("Scanning", (onProgress) =>
          scanCheckout(owner, target, { folder, includeVendored, includeGenerated, onProgress }),
        ).catch((error) => {
          if (!(error instanceof AppError)) throw error;
          return { ...emptySummary(), failed: [{ item: folder, reason: error.message }] };
        });
        printSummary(summary, options);
      }),
    );
}
