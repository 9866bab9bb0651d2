import { type Command, Option } from "commander";
import { asOwner } from "@/lib/cli/as-owner";
import { printGate } from "@/lib/cli/import/gate";
import { importHere } from "@/lib/cli/import/import-here";
import { importOnServer } from "@/lib/cli/import/import-on-server";
import type { ImportOptions } from "@/lib/cli/import/options";
import { namesTracker } from "@/lib/cli/import/sources";
import { printSummary } from "@/lib/cli/print-summary";
import { serverOption } from "@/lib/cli/remote/server-option";
import { GATES } from "@/lib/finding/gate";
import { DEFAULT_PROJECT } from "@/lib/ingest/target-project";
import { keepHeapLean } from "@/lib/lean-heap";

export function addImport(program: Command): void {
  program
    .command("import")
    .description("import findings; the format is recognized from the content")
    .argument("<source...>", "a file, a folder, - for standard input, OWNER/REPO or a GitHub URL")
    .option(
      "--project <name>",
      `made if needed (default: the token's, or named after the tracker, else "${DEFAULT_PROJECT}")`,
    )
    .option("--public", "confirm that anyone may read this code; a new project is then public")
    .option("--source <dir>", "the code that a SARIF log is about; it is stored, but for what git ignores")
    .option("--repository <owner/repo>", "the repository that a SARIF log or a coverage profile is about")
    .option("--commit <sha>", "the commit that was analyzed or tested")
    .option("--branch <name>", "the branch that was analyzed (default: the log's, else the default branch)")
    .option("--partial", "the run looked at only part of the code, so it closes nothing")
    .addOption(serverOption())
    .addOption(
      new Option(
        "--fail-on <kind>",
        "list the run's new findings, or its confirmed bugs, and exit 3 if there are any",
      ).choices(GATES),
    )
    .option("--json", "print the counts as JSON")
    .action(importSources);
}

async function importSources(sources: string[], options: ImportOptions, command: Command): Promise<void> {
  const { server } = options;
  const tracker = sources.find(namesTracker);
  if (server && tracker) command.error(`error: --server takes only files, and ${tracker} is none`);
  keepHeapLean();
  const { summary, gate } = await (server
    ? importOnServer(server, sources, options)
    : asOwner((owner) => importHere(owner, sources, options)));
  printSummary({ ...summary, ...(gate && { gate }) }, options);
  if (gate) printGate(gate, options);
}
