import { type Command, InvalidArgumentError } from "commander";
import { asOwner } from "@/lib/cli/as-owner";
import { EXIT_FAILED, plainLine, print } from "@/lib/cli/output";
import { type Check, failed } from "@/lib/doctor/check";
import { examineSite } from "@/lib/doctor/examine-site";
import { messageOf } from "@/lib/errors";

const MARKS = { ok: "ok  ", warning: "note", failed: "FAIL" };

const DATABASE_REMEDY =
  "Check DATABASE_URL, and that the Postgres server is running. With embedded Postgres, check that VETBOARD_DATA_DIR can be written.";

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .description("check the database, the public address and GitHub, and name the remedy for what fails")
    .option("--issue <number>", "also try a reaction and a label on this issue, and remove both", issueNumber)
    .option("--project <name>", "check only this project's tracker")
    .action(async ({ issue, project }: { issue?: number; project?: string }) => {
      let isOpen = false;
      await asOwner(async (owner) => {
        isOpen = true;
        for await (const check of examineSite(owner, { slug: project, issue })) report(check);
      }).catch((error) => {
        if (isOpen) throw error;
        report(failed("Database", messageOf(error), DATABASE_REMEDY));
      });
    });
}

function issueNumber(text: string): number {
  if (!/^#?[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("Give an issue's number.");
  return Number(text.replace("#", ""));
}

function report({ name, outcome, detail, remedy }: Check): void {
  print(plainLine(`${MARKS[outcome]}  ${name}${detail && `: ${detail}`}`));
  if (remedy) print(plainLine(`      ${remedy}`));
  if (outcome === "failed") process.exitCode = EXIT_FAILED;
}
