import { type Command, InvalidArgumentError, Option } from "commander";
import { readTable, readTables, type TableOptions, type Tables } from "@/lib/cli/consensus/read-tables";
import { print, tell } from "@/lib/cli/output";
import { groupBy } from "@/lib/collections";
import { estimateBugs } from "@/lib/consensus/bug-estimate";
import { citableFigures } from "@/lib/consensus/figures";
import { firstEstimate } from "@/lib/consensus/first-estimate";
import { type Fit, fitConsensus } from "@/lib/consensus/fit";
import { estimateLabelShare } from "@/lib/consensus/label-share";
import type { Item } from "@/lib/consensus/rounds";
import { AppError } from "@/lib/errors";
import { readRoundsCsv } from "@/lib/formats/rounds-csv";
import { readLoopsCsv, readVotesCsv, writeScoresCsv } from "@/lib/formats/votes-csv";

type Options = TableOptions & { estimate?: string; figures?: string; experts?: string; rounds?: string };

const list = (text: string) => text.split(",").flatMap((name) => name.normalize().trim() || []);

function columnNames(text: string): string[] {
  if (new Set(list(text.toLowerCase())).size === 3 && list(text).length === 3) return list(text);
  throw new InvalidArgumentError(
    "Name three different columns: those of the item, the reviewer and the label.",
  );
}

export function addConsensus(program: Command): void {
  program
    .command("consensus")
    .description("turn any votes into labels with confidence; it needs no database")
    .argument("<votes.csv>", "columns item, reviewer and label; - for standard input")
    .option("--columns <item,reviewer,label>", "what the table calls those columns", columnNames)
    .option("--gold <truth.csv>", "known answers, with columns item and label")
    .option("--audit <audit.csv>", "known answers drawn at random; then only these calibrate confidence")
    .option("--labels <list>", "the possible labels, separated by commas, in case one has no vote", list)
    .addOption(
      new Option("--estimate <label>", "with --audit: print that label's share instead, as JSON").conflicts(
        "figures",
      ),
    )
    .option("--figures <findings.csv>", "print a published report's statistics instead, as JSON")
    .option("--experts <votes.csv>", "with --figures: the experts' votes, which count towards agreement")
    .option("--rounds <rounds.csv>", "with --figures: the audit's draws, with their predictions")
    .action(async (votesFile: string, options: Options, command: Command) => {
      if (options.estimate !== undefined && options.audit === undefined)
        command.error("error: --estimate needs --audit");
      const tables = await readTables(votesFile, options);
      if (options.estimate !== undefined) printEstimate(tables, options.estimate.normalize().trim());
      else if (options.figures !== undefined) await printFigures(tables, options.figures, options);
      else printLabels(tables);
    });
}

function fitTables({ votes, gold, labels, audit }: Tables): Fit {
  const fit = fitConsensus({ votes, gold, labels, audit: audit && new Set(audit.keys()) });
  if (fit.contradictions > 0)
    tell(`Left out ${fit.contradictions} case(s) in which one reviewer gave one item different labels.`);
  return fit;
}

function printLabels(tables: Tables): void {
  const { items } = fitTables(tables);
  if (items.size < tables.items.size)
    tell(`${tables.items.size - items.size} item(s) have no vote that counts, and get no label.`);
  process.stdout.write(writeScoresCsv(items));
}

function printEstimate({ audit = new Map(), ...tables }: Tables, label: string): void {
  const labels = new Set([
    ...(tables.labels ?? []),
    ...tables.gold.values(),
    ...tables.votes.map((vote) => vote.label),
  ]);
  if (!labels.has(label)) {
    const known = [...labels].sort().slice(0, 20).join(", ");
    throw new AppError(
      "invalid_input",
      `No vote or answer has the label "${label}". The labels are: ${known}.`,
    );
  }
  const estimate = estimateLabelShare({ ...tables, audit }, label);
  if (!estimate.available)
    throw new AppError("invalid_input", `The audit needs ${estimate.count} more answer(s) for an estimate.`);
  print(JSON.stringify(estimate.share));
}

async function printFigures(tables: Tables, findingsFile: string, options: Options): Promise<void> {
  const { votes, gold, audit } = tables;
  const loops = await readTable(findingsFile, readLoopsCsv);
  const expertVotes = options.experts === undefined ? [] : await readTable(options.experts, readVotesCsv);
  const votesOn = groupBy([...votes, ...expertVotes], ({ item }) => item);
  const ballots = [...loops.keys()].map(
    (item) => votesOn.get(item)?.flatMap(({ label }) => label || []) ?? [],
  );
  const sample = new Map([...(audit ?? gold)].filter(([item]) => loops.has(item)));
  const rounds = options.rounds === undefined ? null : await readTable(options.rounds, readRoundsCsv);
  const estimate = (items: Item[]) => (rounds ? estimateBugs(items, rounds) : firstEstimate(items));
  const known = { audit: sample, answers: rounds ? gold : sample };
  print(
    JSON.stringify(citableFigures({ loops, ...known, estimate, ballots, fit: fitTables(tables) }), null, 2),
  );
}
