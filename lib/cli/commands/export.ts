import { pipeline } from "node:stream/promises";
import { type Command, Option } from "commander";
import { asOwner } from "@/lib/cli/as-owner";
import { chooseProject } from "@/lib/cli/choose-project";
import { keepHeapLean } from "@/lib/lean-heap";
import { EXPORT_FORMATS, exportFindings } from "@/lib/report/export-findings";

export function addExport(program: Command): void {
  program
    .command("export")
    .description("write every finding, with its votes and consensus, to standard output")
    .option("--project <name>", "may be left out when there is only one")
    .addOption(new Option("--format <format>").choices(EXPORT_FORMATS).default("jsonl"))
    .action(({ format }: { format: string }, command: Command) =>
      asOwner(async (owner) => {
        keepHeapLean();
        const slug = await chooseProject(owner, command);
        const { text } = await exportFindings(owner, slug, { format, results: "all" });
        await pipeline(text, process.stdout, { end: false });
      }),
    );
}
