import type { Command } from "commander";
import { asOwner } from "@/lib/cli/as-owner";
import { print, tell } from "@/lib/cli/output";
import { restoreBackup } from "@/lib/db/engine/backup/restore-backup";
import { writeBackup } from "@/lib/db/engine/backup/write-backup";

export function addBackup(program: Command): void {
  program
    .command("backup")
    .description("save all data as of one moment, also while the server runs")
    .argument("<file>", "the file to write")
    .action(async (file: string) =>
      print(`Saved ${(await asOwner(() => writeBackup(file))).rows} rows to ${file}.`),
    );

  program
    .command("restore")
    .description("load a backup into an empty database, embedded or on a server")
    .argument("<file>", "a file made by the backup command")
    .action(async (file: string) => {
      print(`Restored ${(await restoreBackup(file)).rows} rows.`);
      tell("Nothing is written to GitHub until the owner resumes it in each project's settings.");
    });
}
