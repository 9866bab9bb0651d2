import { text as textOf } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { type Command, Option } from "commander";
import { z } from "zod";
import { asOwner } from "@/lib/cli/as-owner";
import { chooseAmong, chooseProject } from "@/lib/cli/choose-project";
import { tell } from "@/lib/cli/output";
import { projectPath, RemoteServer } from "@/lib/cli/remote/server";
import { serverOption } from "@/lib/cli/remote/server-option";
import { givenFields } from "@/lib/fields";
import { EVERY_BRANCH } from "@/lib/finding/filters";
import { keepHeapLean } from "@/lib/lean-heap";
import { EXPORT_FORMATS, exportFindings } from "@/lib/report/export-findings";

type Options = { format: string; project?: string; repository?: string; branch?: string; server?: string };

const CODE_SCANNING = "code-scanning";

export function addExport(program: Command): void {
  program
    .command("export")
    .description("write every finding, with its votes and consensus, to standard output")
    .option("--project <name>", "may be left out when there is only one, or the token is for one")
    .addOption(new Option("--format <format>").choices(EXPORT_FORMATS).default("jsonl"))
    .option("--repository <owner/repo>", "only that repository")
    .option("--branch <name>", `only that branch (default: all, but the default branch for ${CODE_SCANNING})`)
    .addOption(serverOption())
    .action((options: Options, command: Command) => {
      keepHeapLean();
      return options.server
        ? exportFromServer(options.server, options, command)
        : exportHere(options, command);
    });
}

function queryOf({ format, repository = "", branch = "" }: Options) {
  const filters = givenFields(Object.entries({ repository, branch: branch.replace(/^refs\/heads\//, "") }));
  return format === CODE_SCANNING
    ? { format, ...filters }
    : { format, results: "all", branch: EVERY_BRANCH, ...filters };
}

const exportHere = (options: Options, command: Command): Promise<void> =>
  asOwner(async (owner) => {
    const slug = await chooseProject(owner, command);
    const { text, notes } = await exportFindings(owner, slug, queryOf(options));
    await write(text, notes);
  });

const logWithNotes = z.object({ properties: z.object({ notes: z.array(z.string()) }) });

async function exportFromServer(url: string, options: Options, command: Command): Promise<void> {
  const server = new RemoteServer(url);
  const token = await server.viewToken();
  const slug = options.project ?? token.project ?? chooseAmong(token.projects, command);
  const chunks = server.download(`${projectPath(slug)}/export`, { query: queryOf(options) });
  if (options.format !== CODE_SCANNING) return write(chunks, []);
  const log = await textOf(chunks);
  await write(log, logWithNotes.parse(JSON.parse(log)).properties.notes);
}

async function write(text: string | AsyncIterable<string | Uint8Array>, notes: string[]): Promise<void> {
  await pipeline(typeof text === "string" ? [text] : text, process.stdout, { end: false });
  for (const note of notes) tell(note);
}
