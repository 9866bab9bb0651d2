import fs from "node:fs";
import path from "node:path";
import { Command, CommanderError } from "commander";
import { AppError } from "@/lib/errors";
import { packageRoot } from "@/lib/package-root";
import { addBackup } from "./commands/backup";
import { addConsensus } from "./commands/consensus";
import { addDoctor } from "./commands/doctor";
import { addExport } from "./commands/export";
import { addImport } from "./commands/import";
import { addLoginLink } from "./commands/login-link";
import { addScan } from "./commands/scan";
import { addServe } from "./commands/serve";
import { addSync } from "./commands/sync";
import { addToken } from "./commands/token";
import { addWorker } from "./commands/worker";
import { EXIT_FAILED, EXIT_WRONG_USAGE, tell } from "./output";

const { version } = JSON.parse(fs.readFileSync(path.join(packageRoot, "package.json"), "utf8"));

const program = new Command("vetboard")
  .version(version)
  .description("A dashboard where a crowd classifies static-analysis findings")
  .showHelpAfterError("Add --help to see how it is used.")
  .exitOverride();

for (const addCommand of [
  addServe,
  addImport,
  addScan,
  addExport,
  addSync,
  addDoctor,
  addConsensus,
  addToken,
  addLoginLink,
  addWorker,
  addBackup,
]) {
  addCommand(program);
}

// A reader such as `head` may stop early. That is no failure, and no reason to stop a server.
let outputError: unknown;
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  outputError = error;
  if (error.code === "EPIPE") return;
  tell(`vetboard: Cannot write to standard output: ${error.message}`);
  process.exitCode = EXIT_FAILED;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_WRONG_USAGE;
  } else if (error !== outputError) {
    if (error instanceof AppError) tell(`vetboard: ${error.message}`);
    else console.error(error);
    process.exitCode = EXIT_FAILED;
  }
}
